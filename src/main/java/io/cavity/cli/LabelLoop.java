package io.cavity.cli;

import static io.cavity.report.Figures.count;
import static io.cavity.report.Figures.percent;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.model.Assessment;
import io.cavity.model.ClassTarget;
import io.cavity.model.Classifier;
import io.cavity.model.Predictions;
import io.cavity.query.LabelFile;
import io.cavity.query.LabelResults;
import io.cavity.query.Labelling;
import io.cavity.query.Picks;
import io.cavity.query.Query;
import io.cavity.report.TextTable;
import io.cavity.table.Table;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The conversation of {@code label}: show a row, take an answer, save.
 *
 * @param closed whether only the classes named beforehand are accepted
 */
record LabelLoop(
    Console console, Query query, boolean closed, LabelFile file, LabelResults results) {
  private static final int WIDTH = 100;
  private static final int LONGEST_CELL = 1000;

  /** Runs until the user quits or the input ends. */
  Labelling run(Labelling start) throws IOException {
    say("Type a label, or skip, undo or quit (s, u, q). For a label of such a name, type =skip.");
    if (!start.answers().isEmpty()) {
      say("Resuming after " + count(start.answers().size(), "answer") + ".");
    }
    Labelling state = start;
    while (true) {
      Picks picks = state.next(query);
      say("");
      say(standing(state.model()));
      if (picks.rows().isEmpty()) {
        say("No row is left to label.");
        if (state.answers().isEmpty()) {
          return state;
        }
      } else {
        show(state, picks);
      }
      Optional<Labelling> next = ask(state, picks.rows().stream().findFirst());
      if (next.isEmpty()) {
        return state;
      }
      state = next.get();
      file.write(state.answers());
      results.save(state);
    }
  }

  /** Asks until an answer changes the state; empty to quit. */
  private Optional<Labelling> ask(Labelling state, Optional<Integer> row) throws IOException {
    while (true) {
      String typed =
          console.ask(row.isPresent() ? "label> " : "undo or quit> ").orElse("quit").strip();
      boolean isClass = typed.length() == 1 && state.model().classes().contains(typed);
      String command = isClass ? "=" : typed;
      if (List.of("quit", "q").contains(command)) {
        return Optional.empty();
      } else if (List.of("undo", "u").contains(command)) {
        if (!state.answers().isEmpty()) {
          say(
              "Took back the answer for row "
                  + (state.answers().get(state.answers().size() - 1).row() + 1)
                  + ".");
          return Optional.of(state.undo());
        }
        say("There is nothing to undo.");
      } else if (row.isPresent() && List.of("skip", "s").contains(command)) {
        return Optional.of(state.skip(row.get()));
      } else if (row.isPresent() && !typed.isEmpty()) {
        try {
          return Optional.of(label(state, row.get(), typed.replaceFirst("^=(?=.)", "").strip()));
        } catch (InputException refusal) {
          say(refusal.notice().text());
        }
      }
    }
  }

  private Labelling label(Labelling state, int row, String typed) throws IOException {
    Optional<String> known = ClassTarget.findClass(state.model().encoding(), typed);
    if (known.isEmpty() && closed) {
      throw new InputException(
          Code.BAD_ANSWER,
          "'%s' is not one of {classes}: %s.",
          typed,
          String.join(", ", state.model().classes()));
    }
    if (typed.chars().anyMatch(Character::isISOControl)) {
      throw new InputException(
          Code.BAD_ANSWER,
          "That label holds a control character, such as an arrow key's. Type it again.");
    }
    Labelling next = state.answer(row, known.orElse(typed));
    if (known.isEmpty()) {
      say("'" + typed + "' is a new class. If it was a slip, type undo.");
    }
    return next;
  }

  private static String standing(Classifier model) {
    Assessment own = model.selfAssessment();
    if (own.rows() == 0) {
      return "No labels yet.";
    }
    String labels =
        own.recall().stream()
            .map(recall -> recall.className() + " " + recall.rows())
            .collect(Collectors.joining(", ", count(own.rows(), "label") + " (", ")"));
    String kind = model.origin().method().selfCheck().words();
    return own.recall().size() < 2
        ? labels + "; a " + kind + " error needs two classes."
        : labels
            + "; "
            + kind
            + " error "
            + percent(own.errorRate())
            + " on these rows, which were chosen to be hard.";
  }

  /** The cells run on in lines, so that a wide row fits on a screen. */
  private void show(Labelling state, Picks picks) throws IOException {
    Table pool = state.table();
    int row = picks.rows().get(0);
    say("Row %s of %s (%s)".formatted(row + 1, pool.rowCount(), pool.place(row)));
    StringBuilder line = new StringBuilder();
    for (String column : pool.columnNames()) {
      String text = pool.text(row, column);
      String cell =
          "  "
              + column
              + ": "
              + (text.length() > LONGEST_CELL ? text.substring(0, LONGEST_CELL) + "…" : text)
              + " ";
      if (!line.isEmpty() && line.length() + cell.length() > WIDTH) {
        say(line.toString().stripTrailing());
        line.setLength(0);
      }
      line.append(column.equals(state.encoding().labelColumn()) ? "" : cell);
    }
    say(line.toString().stripTrailing());
    Predictions guess = picks.predictions();
    if (state.model().selfAssessment().recall().size() > 1) {
      say(
          "The model's guess: %s (%s)"
              .formatted(guess.label(0), percent(guess.probability(0, guess.label(0)))));
    }
  }

  private void say(String text) throws IOException {
    console.out().write(TextTable.printable(text) + "\n");
  }
}
