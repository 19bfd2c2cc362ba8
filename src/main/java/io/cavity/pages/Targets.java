package io.cavity.pages;

import io.cavity.model.Classifier;
import io.cavity.pages.classes.ClassPanels;
import io.cavity.pages.panel.Panels;

/** The one place where pages learn which kind of target a model has. */
final class Targets {
  private Targets() {}

  static Panels panelsOf(Classifier model) {
    return new ClassPanels(model);
  }
}
