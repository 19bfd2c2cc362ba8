package io.cavity.pages;

import io.cavity.fit.Model;
import io.cavity.model.Classifier;
import io.cavity.pages.classes.ClassColumns;
import io.cavity.pages.classes.ClassPanels;
import io.cavity.pages.panel.Panels;
import java.util.List;

/** The one place where pages learn which kind of target a model has. */
public final class Targets {
  private Targets() {}

  public static Panels panelsOf(Model model) {
    return model.target() instanceof Panels.Source own
        ? own.panelsOf(model)
        : new ClassPanels(Classifier.of(model).orElseThrow());
  }

  /** Whether a table with this header holds the predictions of some kind of target. */
  public static boolean arePredictions(List<String> header) {
    return ClassColumns.areIn(header);
  }
}
