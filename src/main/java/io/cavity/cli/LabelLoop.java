package io.cavity.cli;

import static io.cavity.report.Figures.count;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.pages.Targets;
import io.cavity.query.LabelFile;
import io.cavity.query.LabelResults;
import io.cavity.query.Labelling;
import io.cavity.query.Picks;
import io.cavity.query.Query;
import io.cavity.report.TextTable;
import io.cavity.table.Table;
import io.cavity.table.encoding.LabelKind;
import io.cavity.table.encoding.Role;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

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
    if (start.encoding().columnFor(Role.EVENT).isPresent()) {
      say("A label is the time of the event, such as 400, or 400+ if none had come by then.");
    }
    if (!start.answers().isEmpty()) {
      say("Resuming after " + count(start.answers().size(), "answer") + ".");
    }
    Labelling state = start;
    while (true) {
      Picks picks = state.next(query);
      say("");
      say(state.hasLabels() ? Targets.panelsOf(state.model()).standing() : "No labels yet.");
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
      boolean isLabel = typed.length() == 1 && state.model().target().values().contains(typed);
      String command = isLabel ? "=" : typed;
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
    Optional<String> known = state.model().target().spelling(state.model().encoding(), typed);
    if (known.isEmpty() && closed) {
      throw new InputException(
          Code.BAD_ANSWER,
          "'%s' is not one of {classes}: %s.",
          typed,
          String.join(", ", state.model().target().values()));
    }
    if (typed.chars().anyMatch(Character::isISOControl)) {
      throw new InputException(
          Code.BAD_ANSWER,
          "That label holds a control character, such as an arrow key's. Type it again.");
    }
    Labelling next = state.answer(row, known.orElse(typed));
    LabelKind kind = next.encoding().label().kind();
    if (kind != state.encoding().label().kind()) {
      String text =
          "The labels are now read as {target %s}. If that is wrong, type undo, or quit and give {target}.";
      say(Notice.of(Code.ASSUMED_TARGET, text, kind).text());
    } else if (known.isEmpty()) {
      say(
          "'%s' is a new %s. If it was a slip, type undo."
              .formatted(typed, state.model().target().noun()));
    }
    return next;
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
      line.append(state.fills(column) ? "" : cell);
    }
    say(line.toString().stripTrailing());
    Optional<String> guess = Targets.panelsOf(state.model()).guess(picks.predictions());
    if (guess.isPresent()) {
      say("The model's guess: " + guess.get());
    }
  }

  private void say(String text) throws IOException {
    console.out().write(TextTable.printable(text) + "\n");
  }
}
