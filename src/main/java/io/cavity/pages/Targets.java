package io.cavity.pages;

import io.cavity.fit.Model;
import io.cavity.model.Classifier;
import io.cavity.pages.classes.ClassPanels;
import io.cavity.pages.number.NumberPanels;
import io.cavity.pages.panel.Panels;
import io.cavity.pages.time.TimePanels;
import java.util.List;

/** The one place where pages learn which kind of target a model has. */
public final class Targets {
  private Targets() {}

  public static Panels panelsOf(Model model) {
    return switch (model.encoding().label().kind()) {
      case CLASSES, GRADES -> new ClassPanels(Classifier.of(model).orElseThrow());
      case NUMBER -> new NumberPanels(model);
      case TIME -> new TimePanels(model);
    };
  }

  /** Whether a table with this header holds the predictions of some kind of target. */
  public static boolean arePredictions(List<String> header) {
    return OwnColumns.areIn(header);
  }
}
