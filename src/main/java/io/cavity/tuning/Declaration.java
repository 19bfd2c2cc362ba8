package io.cavity.tuning;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.kernel.Covariance;
import io.cavity.kernel.Kernel;
import io.cavity.kernel.KernelFormula;
import io.cavity.likelihood.ObservationModel;
import io.cavity.parameter.Parameter;
import io.cavity.parameter.Scales;
import io.cavity.tuning.Hyperparameter.Owner;
import io.cavity.tuning.Hyperparameter.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A parameter, with the part of the model that declared it. */
record Declaration(Owner owner, int term, Parameter parameter) {
  /** The names that Cavity knows, each of which must stand in its own part. */
  private static @Nullable Owner knownOwner(String name) {
    return switch (name) {
      case Parameter.LENGTH_SCALE, Parameter.VARIANCE -> Owner.TERM;
      case "bias" -> Owner.BIAS;
      case Parameter.NOISE, "flip" -> Owner.LIKELIHOOD;
      default -> null;
    };
  }

  /** Of a whole model, in the order of {@link Hyperparameters#all}. */
  static List<Declaration> all(
      KernelFormula kernel,
      ObservationModel likelihood,
      Scales scales,
      Optional<Parameter> shared) {
    List<Declaration> all = new ArrayList<>();
    for (int term = 0; term < kernel.kernels().size(); term++) {
      Kernel part = kernel.kernels().get(term);
      all.addAll(of(part.name(), term, Covariance.parametersOf(part, scales), Owner.TERM));
    }
    all.add(new Declaration(Owner.BIAS, 0, Covariance.bias(scales)));
    shared.ifPresent(share -> all.add(new Declaration(Owner.GROUPS, 0, share)));
    all.addAll(of(likelihood.name(), 0, likelihood.parameters(scales), Owner.LIKELIHOOD));
    return all;
  }

  private static List<Declaration> of(
      String part, int term, List<Parameter> parameters, Owner own) {
    List<Declaration> declarations = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Parameter parameter : parameters) {
      Owner known = knownOwner(parameter.name());
      if ((known != null && known != own) || !names.add(parameter.name())) {
        throw new InputException(
            Code.BAD_PLUG_IN,
            "'%s' declares the parameter '%s', and that name is taken. Rename it.",
            part,
            parameter.name());
      }
      boolean isDetail = known == null && own == Owner.TERM && parameter.isDetail();
      declarations.add(new Declaration(isDetail ? Owner.DETAIL : own, term, parameter));
    }
    return declarations;
  }

  boolean is(String name) {
    return parameter.name().equals(name);
  }

  /** One for each of its values, all fixed at the same. */
  List<Hyperparameter> at(double value) {
    Hyperparameter one =
        new Hyperparameter(owner, parameter.name(), term, Optional.empty(), value, Status.FIXED);
    return parameter.keys().isEmpty()
        ? List.of(one)
        : parameter.keys().stream().map(one::forColumn).toList();
  }

  /**
   * Its values in another model, where one for all columns serves each. Empty if any is missing but
   * a detail.
   */
  Optional<List<Hyperparameter>> among(List<Hyperparameter> values) {
    Map<Optional<String>, Hyperparameter> byKey = new HashMap<>();
    values.stream()
        .filter(h -> h.owner() == owner && h.term() == term && h.name().equals(parameter.name()))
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
