package io.cavity.targets;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.inference.Inference;
import io.cavity.inference.Observations;
import io.cavity.inference.online.OnlineFields;
import io.cavity.io.Json;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.quantity.Link;
import io.cavity.table.Encoder;
import io.cavity.table.Encoding;
import io.cavity.table.Table;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * One kind of label, with the settings that only it has. It turns the label's column into the terms
 * that solvers see, and their fields into a {@link Head}. Immutable.
 */
public interface Target {
  /** A target with its head, as a model file holds them. */
  record Saved(Target target, Head head) {}

  /**
   * What the user has said about the likelihood.
   *
   * @param given a whole one, or else
   * @param link the name of a number's
   * @param isScaled whether numbers are standardised
   * @param tunesNoise whether the noise is left to the fit
   */
  record Wishes(
      Optional<ObservationModel> given, Optional<Link> link, boolean isScaled, boolean tunesNoise) {
    public static final Wishes NONE = new Wishes(Optional.empty(), Optional.empty(), true, true);

    /** For a link that does not suit such a thing as "a number". */
    public InputException refusal(String target) {
      return new InputException(
          Code.CONFLICTING_SETTINGS,
          "{link} %s is not for %s. Drop it, or say what the label is with {target}.",
          given.map(ObservationModel::name).or(() -> link.map(Link::toString)).orElseThrow(),
          target);
    }
  }

  /** Finds them in the content of a model file. */
  interface Reader {
    /** At the values that it starts from. */
    ObservationModel likelihood(String name, Json model, Encoding encoding);

    Saved read(Json model, Encoding encoding, ObservationModel likelihood);
  }

  /** For the labels that this encoding knows. It equals this one if they are the same. */
  Target under(Encoding encoding);

  /** Refuses labels that leave nothing to learn, and settings that do not suit them. */
  void require(String source, Encoding encoding);

  /** The rows of a table that have a label. */
  Examples read(Table table, Encoding encoding, Encoder encoder);

  /**
   * The labels that it tells apart by name, if it is of that kind. A fit learns only those it
   * meets.
   */
  default List<String> values() {
    return List.of();
  }

  /** An encoding that knows these {@link #values} too, before any row has one. */
  default Encoding expecting(Encoding encoding, List<String> values) {
    return encoding;
  }

  /** How a label typed by hand is spelt; empty if it would be a new one of the {@link #values}. */
  default Optional<String> spelling(Encoding encoding, String typed) {
    return Optional.of(typed);
  }

  /**
   * For each row of a table, a number from 0 that rows with like labels share, so that folds can be
   * alike; or −1 if it has no label. Where there are {@link #values}, it is a position among them.
   */
  int[] strata(Table table, Encoder encoder);

  /**
   * For each row, the logarithm of its chance to have the label that is sought, or else not to have
   * it. It is empty where the one field rises with the label, so that its ends are sought.
   */
  default Optional<double[]> sought(Answers answers, boolean isWanted, List<Notice> notices) {
    return Optional.empty();
  }

  /** The same labels as an encoding that has grown would read them. */
  UnaryOperator<Truth> relabelling(Encoding grown);

  /** What each field speaks for. */
  List<String> fields();

  /** Each row's outcome in each field. */
  Observations observations(Examples examples);

  /** How its outcomes depend on a field. It refuses wishes that do not suit it. */
  ObservationModel likelihood(Wishes wishes);

  /** Held values stay, but the scale of the label cannot if these rows have outgrown it. */
  default ObservationModel holding(ObservationModel held, Observations rows, List<Notice> notices) {
    if (held.admits(rows.outcomes(0))) {
      return held;
    }
    String text =
        "Some labels are past a floor or ceiling of the rows that the held values were tuned on, or far outside their range. So the label was scaled afresh, and those values may no longer suit it. Tune them again.";
    notices.add(Notice.of(Code.OUTGROWN_LABELS, text));
    return held.fittedTo(rows.outcomes(0));
  }

  /** A label in a form that no later row changes, as a new class changes the others' positions. */
  default String spell(Truth label) {
    return label.toString();
  }

  /** What a message calls one of its values, such as "class". */
  String noun();

  /** Its size, as a message gives it, such as "3 classes". */
  String describe();

  /**
   * For a fit that has just ended, before any calibration. The rows may be only some of its own.
   */
  Head head(Inference.Result fit, Observations rows, List<Notice> notices);

  /** Goes on online from one of its heads, and from that head's totals. */
  RunningHead running(Head head, Scores totals, OnlineFields fields);

  /** Adds its settings to a model file. */
  void write(Json.Fields model);

  /** Adds a label to its row there. */
  void write(Truth label, Json.Fields row);

  Truth readLabel(Json row);
}
