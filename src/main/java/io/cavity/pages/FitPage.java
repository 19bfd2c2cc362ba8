package io.cavity.pages;

import static io.cavity.report.Figures.brief;
import static io.cavity.report.Figures.count;
import static io.cavity.report.Figures.fixed;
import static io.cavity.report.Figures.percent;

import io.cavity.Place;
import io.cavity.evaluation.Scored;
import io.cavity.kernel.KernelFormula;
import io.cavity.kernel.SmoothAndForest;
import io.cavity.likelihood.Probit;
import io.cavity.model.Assessment;
import io.cavity.model.Classifier;
import io.cavity.model.Origin;
import io.cavity.model.Relevance;
import io.cavity.report.Page;
import io.cavity.report.TextTable;
import io.cavity.table.Encoding;
import io.cavity.table.Feature;
import io.cavity.table.LeftOut;
import io.cavity.table.Table;
import io.cavity.table.cell.Words;
import io.cavity.tuning.Hyperparameter;
import io.cavity.tuning.Hyperparameters;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A {@link FitResult} for a person to read. */
final class FitPage {
  private static final int MOST_COLUMNS = 6;
  private static final int MOST_VALUES = 10;

  private final FitResult result;
  private final Classifier model;
  private final Assessment own;
  private final boolean online;
  private final boolean isGrouped;
  private final String ownName;
  private final Map<String, Assessment> assessments = new LinkedHashMap<>();
  private final Page page;

  FitPage(FitResult result) {
    this.result = result;
    model = result.model;
    page =
        new Page(
            "A classifier for "
                + model.encoding().labelColumn()
                + " in "
                + Place.fileName(model.origin().source()));
    own = model.selfAssessment();
    online = model.isOnline();
    isGrouped = model.encoding().columnFor(LeftOut.Cause.GROUP).isPresent();
    ownName = online ? "running" : isGrouped ? "leave-group-out" : "leave-one-out";
    assessments.put(ownName, own);
    result.exactLeaveOneOut.ifPresent(exact -> assessments.put("exact " + ownName, exact));
    result.test.ifPresent(test -> assessments.put("test", test));
  }

  Page summary() {
    overview();
    settings();
    errors();
    recall();
    if (!model.decision().isUsual()) {
      decision();
    }
    relevance();
    suspects(Optional.empty());
    result.seconds.ifPresent(this::seconds);
    return page;
  }

  Page details() {
    summary();
    columns();
    origin();
    return page;
  }

  /** The details, led by the result in a sentence, with the charts. */
  Page report(Optional<Table> training) {
    Assessment best = result.test.orElse(own);
    String rows = result.test.isPresent() ? "test rows" : ownName + " predictions";
    Optional<Scored> scored =
        best.hasRows() && best.rows() > 0 ? Optional.of(Scored.of(model, best)) : Optional.empty();
    scored.ifPresent(found -> page.lead(DecisionPanels.headline(found, rows)));
    page.explain(
        "This model gets %s of %s %s wrong (%s). Always guessing the commonest class would get %s wrong."
            .formatted(
                best.errors(),
                best.rows(),
                rows,
                percent(best.errorRate()),
                percent(guessingErrorRate(best))));
    page.warn(result.notices());
    overview();
    errors();
    if (online) {
      ModelPanels.running(page, own);
    }
    scored.ifPresent(found -> ScorePanels.addAll(page, found, rows, 1));
    recall();
    decision();
    training.ifPresent(table -> ModelPanels.surface(page, model, table));
    ModelPanels.relevance(page, model);
    ModelPanels.cuts(page, model);
    suspects(training);
    settings();
    if (!online) {
      ModelPanels.convergence(page, model);
    }
    columns();
    origin();
    return page;
  }

  private double guessingErrorRate(Assessment assessment) {
    String commonest =
        Collections.max(own.recall(), Comparator.comparingDouble(Assessment.Recall::weight))
            .className();
    double right =
        assessment.recall().stream()
            .filter(r -> r.className().equals(commonest))
            .mapToDouble(Assessment.Recall::weight)
            .sum();
    return 1 - right / assessment.weight();
  }

  private void decision() {
    Assessment best = result.test.orElse(own);
    if (best.hasRows()) {
      DecisionPanels.add(page, Scored.of(model, best), result.test.isPresent() ? "test" : ownName);
    } else {
      page.heading("Decision")
          .note(DecisionPanels.rule(model.decision().among(model.classes()), model.classes()));
    }
  }

  private void section(String title, TextTable table) {
    page.heading(title).table(table);
  }

  private void overview() {
    Origin origin = model.origin();
    Encoding encoding = model.encoding();
    List<String> classes = model.classes();
    String named = classes.size() <= 6 ? String.join(", ", classes) : classes.size() + " classes";
    String size =
        count(own.rows(), "row") + ", " + count(encoding.features().size(), "input column");
    TextTable table =
        new TextTable("ll")
            .row("data", Place.fileName(origin.source()) + ": " + size)
            .row("label", encoding.labelColumn() + " (" + named + ")")
            .row("method", origin.method().toString())
            .row("kernel", kernel());
    encoding
        .columnFor(LeftOut.Cause.GROUP)
        .ifPresent(column -> table.row("groups", "by " + column));
    if (own.isWeighted()) {
      table.row(
          "weights",
          encoding.columnFor(LeftOut.Cause.WEIGHT).map(column -> "from " + column + ", ").orElse("")
              + brief(own.weight())
              + " in all; rates and losses go by them");
    }
    if (!(model.hyperparameters().likelihood() instanceof Probit)) {
      table.row("link", model.hyperparameters().likelihood().name());
    }
    if (!model.keepsRows()) {
      table.row("basis", count(model.posterior().rows().length, "row"));
    }
    if (!online) {
      table.row(
          "convergence",
          "converged in %s to a tolerance of %s"
              .formatted(
                  count(model.iterations(), model.keepsRows() ? "iteration" : "sweep"),
                  brief(origin.tolerance())));
    }
    OptionalDouble error = model.logEvidenceError();
    section(
        "Model",
        table.row(
            "log evidence",
            fixed(model.logEvidence(), 3)
                + (error.isPresent()
                    ? " ± " + fixed(Math.max(error.getAsDouble(), 1e-4), 4)
                    : "")));
    if (error.isPresent()) {
      page.note(
          "Tuning, convergence and leave-one-out are those of the mean field that guides the sampling."
              + result
                  .test
                  .map(
                      test ->
                          " The standard error of a test probability is at most "
                              + fixed(test.largestSamplingError().orElse(0), 4)
                              + ".")
                  .orElse(""));
    }
  }

  private String kernel() {
    KernelFormula kernel = model.hyperparameters().kernel();
    if (!(kernel.kernels().get(0) instanceof SmoothAndForest) || model.forestShare().isEmpty()) {
      return kernel.toString();
    }
    long forest = Math.round(100 * model.forestShare().getAsDouble());
    return "%s: %s %% smooth, %s %% forest".formatted(kernel, 100 - forest, forest);
  }

  private void settings() {
    Hyperparameters settings = model.hyperparameters();
    TextTable table = new TextTable("lrl");
    for (Hyperparameter h :
        settings.all().stream().filter(h -> h.owner() != Hyperparameter.Owner.DETAIL).toList()) {
      String status = h.status().toString().replace('_', ' ');
      table.row(
          settings.nameOf(h),
          brief(h.value()),
          h.status().isAtBound() ? "tuned, " + status : status);
    }
    IntStream.range(0, settings.kernel().kernels().size())
        .boxed()
        .flatMap(term -> settings.kernel().constants(term).entrySet().stream())
        .distinct()
        .forEach(
            constant ->
                table.row(
                    constant.getKey().replace('_', ' '), brief(constant.getValue()), "fixed"));
    if (model.classes().size() > 2) {
      table.row(
          "calibration",
          brief(model.calibration()),
          online ? "learnt online" : "tuned on leave-one-out");
    }
    double[] priors = model.classPriors();
    for (int k = 0; k < priors.length && model.isReweighted(); k++) {
      table.row("prior of " + model.classes().get(k), brief(priors[k]), "fixed");
    }
    Origin origin = model.origin();
    section(
        origin.tuningFits() == 0
            ? "Settings"
            : "Settings (chosen by %s in %s)"
                .formatted(origin.criterion(), count(origin.tuningFits(), "fit")),
        table);
    page.explain(
        "The length scale is how far apart two rows can be and still inform each other. The variance is how confident the model may become, the bias how far it may favour one class everywhere, and noise and flip how unreliable it takes the labels to be.");
  }

  private void errors() {
    TextTable table =
        new TextTable("lrrrr").header(List.of("", "rows", "errors", "error rate", "log loss"));
    assessments.forEach(
        (name, a) ->
            table.row(
                name,
                Integer.toString(a.rows()),
                Integer.toString(a.errors()),
                percent(a.errorRate()),
                fixed(a.logLoss(), 4)));
    if (online) {
      addLatest(table);
    }
    section("Error", table);
    page.explain(
        (online
                ? "The running error predicts each row before its label is learnt, so it includes the poor start."
                : (isGrouped
                        ? "Leave-group-out predicts each training row as if its whole group had been left out. Tuning has seen every group, so folds by group are the stricter test."
                        : "Leave-one-out predicts each training row as if it had been left out; it flatters a tuned model a little.")
                    + (model.forestShare().isPresent()
                        ? " That is a twentieth of the loss as a rule, and more on a small or wide table."
                        : ""))
            + " Log loss scores the probabilities: 0 is perfect, and a coin toss between two classes scores 0.69.");
  }

  /** About the second half of a stream, which says more of the model as it is now. */
  private void addLatest(TextTable table) {
    List<Assessment.Milestone> history = own.history();
    Assessment.Milestone end = history.get(history.size() - 1);
    history.stream()
        .filter(milestone -> milestone.rows() >= end.rows() / 2 && milestone.rows() < end.rows())
        .findFirst()
        .ifPresent(
            half -> {
              int rows = end.rows() - half.rows();
              int errors = end.errors() - half.errors();
              double weight = end.weight() - half.weight();
              table.row(
                  "running, latest rows",
                  Integer.toString(rows),
                  Integer.toString(errors),
                  percent((end.wrongWeight() - half.wrongWeight()) / weight),
                  fixed((end.loss() - half.loss()) / weight, 4));
            });
  }

  private void recall() {
    Map<String, List<String>> rows = new LinkedHashMap<>();
    model.classes().forEach(name -> rows.put(name, new ArrayList<>(List.of(name))));
    for (Assessment assessment : assessments.values()) {
      Map<String, String> cells = new LinkedHashMap<>();
      assessment
          .recall()
          .forEach(r -> cells.put(r.className(), percent(r.rate()) + " of " + r.rows()));
      rows.forEach((name, row) -> row.add(cells.getOrDefault(name, "no rows")));
    }
    List<String> header = new ArrayList<>(List.of(""));
    header.addAll(assessments.keySet());
    TextTable table = new TextTable("l" + "r".repeat(assessments.size())).header(header);
    rows.values().forEach(table::row);
    section("Recall", table);
    page.explain("Of the rows of each class, the share that the model puts in that class.");
  }

  private void relevance() {
    List<Relevance> ranking = model.relevance();
    if (!ranking.isEmpty()) {
      TextTable table = new TextTable("lr");
      boolean showsAll = model.hyperparameters().isArd() || ranking.size() <= MOST_COLUMNS + 1;
      int shown = showsAll ? ranking.size() : MOST_COLUMNS;
      ranking
          .subList(0, shown)
          .forEach(column -> table.row(column.column(), percent(column.share())));
      if (!showsAll) {
        double rest = ranking.stream().skip(shown).mapToDouble(Relevance::share).sum();
        table.row(count(ranking.size() - shown, "other column"), percent(rest));
      }
      section("Relevance of columns", table);
    }
  }

  /** With the rows' values in the columns that matter most, if their table is at hand. */
  private void suspects(Optional<Table> training) {
    List<Assessment.Suspect> suspects = own.suspects().stream().limit(result.suspects).toList();
    if (!suspects.isEmpty()) {
      Optional<Table> rows =
          training
              .filter(
                  all ->
                      suspects.stream()
                          .allMatch(
                              s ->
                                  s.row().number() <= all.rowCount()
                                      && all.place(s.row().number() - 1).equals(s.row().place())))
              .map(
                  all -> all.rows(suspects.stream().mapToInt(s -> s.row().number() - 1).toArray()));
      List<String> columns =
          rows.isEmpty()
              ? List.of()
              : Stream.concat(
                      model.relevance().stream().map(Relevance::column),
                      model.encoding().features().stream().map(Feature::column))
                  .distinct()
                  .limit(MOST_VALUES)
                  .toList();
      TextTable table =
          new TextTable("llrl" + "r".repeat(columns.size()))
              .header(Words.concat(List.of("", "label", "probability", "predicted"), columns));
      for (int i = 0; i < suspects.size(); i++) {
        Assessment.Suspect s = suspects.get(i);
        List<String> cells =
            new ArrayList<>(
                List.of(
                    s.row() + s.row().id().map(text -> " " + text).orElse(""),
                    s.label(),
                    fixed(s.probability(), 4),
                    s.predicted()));
        for (String column : columns) {
          cells.add(model.encoding().encoder().cells(rows.orElseThrow(), column).get(i));
        }
        table.row(cells);
      }
      section(
          "Suspect labels (the least believable "
              + (online ? "when they came)" : "under " + ownName + ")"),
          table);
      page.explain(
          "The other rows give these rows' labels a low probability. They may be mistakes, or just unusual cases.");
    }
  }

  private void seconds(FitResult.Seconds seconds) {
    section(
        "Seconds",
        new TextTable("lr")
            .row("read", fixed(seconds.read(), 3))
            .row("fit", fixed(seconds.fit(), 3))
            .row("predict", fixed(seconds.predict(), 3)));
  }

  private void columns() {
    TextTable table = new TextTable("lll");
    model.encoding().features().forEach(f -> table.row(f.column(), f.kind(), f.description()));
    model.encoding().leftOut().forEach(out -> table.row(out.column(), "left out", out.reason()));
    section("Encoding", table);
  }

  private void origin() {
    Origin origin = model.origin();
    TextTable table =
        new TextTable("ll")
            .row("fitted by", "Cavity " + origin.version() + " on " + origin.backend())
            .row("seed", Long.toString(origin.seed()));
    origin.notices().forEach(notice -> table.row("warning", notice.withoutFolders().text()));
    section("Origin", table);
  }
}
