package io.cavity.tuning;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.kernel.Covariance;
import io.cavity.kernel.Kernel;
import io.cavity.kernel.KernelFormula;
import io.cavity.likelihood.ObservationModel;
import io.cavity.parameter.Parameter;
import io.cavity.parameter.Scales;
import io.cavity.tuning.Hyperparameter.Kind;
import io.cavity.tuning.Hyperparameter.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A parameter, with the part of the model that declared it. */
record Declaration(Kind kind, int term, Parameter parameter) {
  /** Of a whole model, in the order of {@link Hyperparameters#all}. */
  static List<Declaration> all(KernelFormula kernel, ObservationModel likelihood, Scales scales) {
    List<Declaration> all = new ArrayList<>();
    for (int term = 0; term < kernel.kernels().size(); term++) {
      Kernel owner = kernel.kernels().get(term);
      all.addAll(of(owner.name(), term, Covariance.parametersOf(owner, scales), Kind.OF_KERNEL));
    }
    all.add(new Declaration(Kind.BIAS, 0, Covariance.bias(scales)));
    all.addAll(of(likelihood.name(), 0, likelihood.parameters(scales), Kind.OF_LIKELIHOOD));
    return all;
  }

  /**
   * A name that Cavity knows gives the kind, and must stand in the part where that kind belongs.
   */
  private static List<Declaration> of(
      String owner, int term, List<Parameter> parameters, Kind own) {
    List<Declaration> declarations = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Parameter parameter : parameters) {
      Kind kind =
          Stream.of(Kind.values())
              .filter(known -> known.toString().equals(parameter.name()))
              .findFirst()
              .orElse(parameter.isDetail() && own.belongsToTerm() ? Kind.DETAIL : own);
      boolean fits = own.belongsToTerm() ? kind.belongsToTerm() : kind.belongsToLikelihood();
      if (!fits || !names.add(parameter.name())) {
        throw new InputException(
            Code.BAD_PLUG_IN,
            "'%s' declares the parameter '%s', and that name is taken. Rename it.",
            owner,
            parameter.name());
      }
      declarations.add(new Declaration(kind, term, parameter));
    }
    return declarations;
  }

  /** One for each of its values, all fixed at the same. */
  List<Hyperparameter> at(double value) {
    Stream<Optional<String>> keys =
        parameter.keys().isEmpty()
            ? Stream.of(Optional.empty())
            : parameter.keys().stream().map(Optional::of);
    return keys.map(
            key -> new Hyperparameter(kind, parameter.name(), term, key, value, Status.FIXED))
        .toList();
  }

  /**
   * Its values in another model, where one for all columns serves each. Empty if any is missing but
   * a detail.
   */
  Optional<List<Hyperparameter>> among(List<Hyperparameter> values) {
    Map<Optional<String>, Hyperparameter> byKey = new HashMap<>();
    values.stream()
        .filter(h -> h.kind() == kind && h.term() == term && h.name().equals(parameter.name()))
        .forEach(h -> byKey.put(h.column(), h));
    List<Hyperparameter> found = new ArrayList<>();
    for (Hyperparameter wanted : at(parameter.usual())) {
      Hyperparameter h = byKey.getOrDefault(wanted.column(), byKey.get(Optional.<String>empty()));
      if (h == null && !parameter.isDetail()) {
        return Optional.empty();
      }
      found.add(h == null ? wanted : wanted.at(h.value(), h.status()));
    }
    return Optional.of(found);
  }
}
