package io.cavity.likelihood;

import io.cavity.parameter.Parameter;
import io.cavity.parameter.Registry;
import io.cavity.parameter.Scales;
import io.cavity.parameter.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Outcomes that say on which side of 0 the field lies, through a link such as the probit. */
public record Signs(Likelihood link) implements ObservationModel {
  /** The probit, the logit, or a plug-in. */
  public static Likelihood linkNamed(String name) {
    return new Registry<>(
            Likelihood.class, "link", Likelihood::name, List.of(Probit.USUAL, Logit.USUAL))
        .named(name);
  }

  /** For work that is defined only for signs. */
  public static Likelihood linkOf(ObservationModel model) {
    if (model instanceof Signs signs) {
      return signs.link;
    }
    throw new IllegalArgumentException("Expected a likelihood of signs, found " + model.name());
  }

  /** The term of a label ±1 that counts once. */
  public static RowTerm term(Likelihood link, int sign) {
    return new WeightedLabel(link, sign, 1);
  }

  public static int fieldsFor(int classes) {
    return classes <= 2 ? 1 : classes;
  }

  /**
   * Up to two classes share one field, which stands for the later. More have one field each, which
   * sets that class against the rest. Each class is a level and a stratum.
   */
  public static OutcomeTable table(int classes) {
    Outcome[][] byField = new Outcome[fieldsFor(classes)][classes];
    for (int field = 0; field < byField.length; field++) {
      int own = classes - byField.length + field;
      Arrays.setAll(byField[field], k -> k == own ? Outcome.ABOVE : Outcome.BELOW);
    }
    return new OutcomeTable(byField, IntStream.range(0, classes).toArray());
  }

  @Override
  public RowTerm of(Outcome y) {
    return new WeightedLabel(link, y.side(), y.weight());
  }

  @Override
  public String name() {
    return link.name();
  }

  @Override
  public List<Parameter> parameters(Scales scales) {
    return link.parameters(scales);
  }

  @Override
  public Signs at(Values values) {
    return new Signs(link.at(values));
  }

  @Override
  public double noise() {
    return link.noise();
  }

  @Override
  public boolean isLogConcave() {
    return link.isLogConcave();
  }

  @Override
  public boolean isScaleFree() {
    return true;
  }

  @Override
  public boolean isStrict() {
    return link.isStrict();
  }

  @Override
  public Signs standIn(double noise) {
    return new Signs(new Probit(noise, 0));
  }

  @Override
  public Optional<ObservationModel> withNoise(double noise) {
    return link instanceof Probit probit
        ? Optional.of(new Signs(new Probit(noise, probit.flip())))
        : Optional.empty();
  }

  @Override
  public String remedy() {
    return link instanceof Probit probit
        ? (probit.flip() > 0 ? "{flip 0}, " : "") + "a smaller {variance} or more {noise}"
        : ObservationModel.super.remedy();
  }

  @Override
  public String contradiction() {
    return "No field of this kernel separates the classes, as noise 0 demands. Set {noise} above 0 (the default is 1), or allow wrong labels with {flip}.";
  }
}
