package io.cavity.pages;

import static io.cavity.report.Figures.brief;
import static io.cavity.report.Figures.count;
import static io.cavity.report.Figures.fixed;
import static io.cavity.report.Figures.percent;

import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.fit.Model;
import io.cavity.fit.Origin;
import io.cavity.inference.dense.DensePosterior;
import io.cavity.io.Json;
import io.cavity.kernel.Anatomy;
import io.cavity.kernel.KernelFormula;
import io.cavity.kernel.SmoothAndForest;
import io.cavity.model.CutRates;
import io.cavity.model.Relevance;
import io.cavity.pages.panel.Panels;
import io.cavity.pages.panel.Panels.Check;
import io.cavity.pages.panel.SelfCheck;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.report.TextTable;
import io.cavity.table.Encoding;
import io.cavity.table.LeftOut;
import io.cavity.table.Table;
import io.cavity.table.encoding.Feature;
import io.cavity.table.encoding.Role;
import io.cavity.targets.Scores;
import io.cavity.targets.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * The summary of a fit, at three lengths. The keys are a contract: see docs/reference/commands.md.
 */
final class FitPage {
  private static final int MOST_COLUMNS = 6;

  /** The order of the JSON, which is not that of the sections. Any other keys follow. */
  private static final String KEYS =
      """
      target method kernel link backend rows classes converged iterations log_evidence hyperparameters
      loo loo_at_tuned_values running log_evidence_error basis exact_loo test seconds calibration class_priors
      relevance forest_share cuts suspects tuning encoding origin group decision""";

  private final Model model;
  private final Origin origin;
  private final Encoding encoding;
  private final Panels target;
  private final Optional<Scores> test;
  private final List<Check> checks = new ArrayList<>();
  private final int suspects;
  private final Page page;

  FitPage(Model model, Optional<Scores> exact, Optional<Scores> test, int suspects) {
    this.model = model;
    this.test = test;
    this.suspects = suspects;
    origin = model.origin();
    encoding = model.encoding();
    target = Targets.panelsOf(model);
    SelfCheck own = SelfCheck.of(model);
    String key = own.brief().toLowerCase(Locale.ROOT);
    checks.add(new Check(own.words, key, model.selfAssessment(), model.basis().isEmpty()));
    exact.ifPresent(
        scores -> checks.add(new Check("exact " + own.words, "exact_loo", scores, true)));
    test.ifPresent(scores -> checks.add(new Check("test", Check.TEST, scores, true)));
    Stream<Notice> ofTest =
        test.stream().filter(Scores::hasRows).flatMap(t -> t.predictions().notices().stream());
    page =
        new Page("A %s for %s in %s".formatted(target.noun(), encoding.labelColumn(), source()))
            .warn(Stream.concat(model.notices().stream(), ofTest).distinct().toList());
  }

  /** The seconds are those of each step, if they were taken. */
  Page summary(Map<String, Double> seconds) {
    target.summary(page, checks);
    overview();
    target.breakdown(page, checks);
    SettingsPanel.add(page, model, target);
    relevance();
    target.suspects(page, checks.get(0), suspects, Optional.empty());
    if (!seconds.isEmpty()) {
      TextTable table = new TextTable("lr");
      Json.Fields taken = Json.object();
      seconds.forEach((step, time) -> table.row(step, fixed(time, 3)));
      seconds.forEach(taken::put);
      page.heading("Seconds").table(table).inJson(json -> json.put("seconds", taken));
    }
    return page;
  }

  Page details(Map<String, Double> seconds) {
    summary(seconds);
    columns();
    return origin();
  }

  Json json(Map<String, Double> seconds) {
    Json all = details(seconds).json();
    Json.Fields ordered = Json.object();
    Stream.of(KEYS.split("\\s", -1))
        .forEach(key -> all.find(key).ifPresent(v -> ordered.put(key, v)));
    return ordered.putAll(all);
  }

  /** The details, led by the result in a sentence, with the charts. */
  Page report(Optional<Table> training) {
    target.summary(page, checks);
    overview();
    target.report(page, checks, training);
    ModelPanels.relevance(page, model, target);
    ModelPanels.cuts(page, model);
    target.suspects(page, checks.get(0), suspects, training);
    SettingsPanel.add(page, model, target);
    origin.method().step().ifPresent(step -> ModelPanels.convergence(page, model));
    columns();
    return origin();
  }

  private String source() {
    return Place.fileName(origin.source());
  }

  private void overview() {
    Scores own = model.selfAssessment();
    String link = model.hyperparameters().observationModel().name();
    Json.Fields facts =
        Json.object()
            .put("target", encoding.label().kind().toString())
            .put("method", origin.method().toString())
            .put("kernel", model.hyperparameters().kernel().toString())
            .put("link", link)
            .put("rows", own.rows())
            .put("converged", true) // an unconverged fit throws, and gives no model
            .put("iterations", model.convergence().length)
            .put("log_evidence", model.logEvidence());
    String size =
        count(own.rows(), "row") + ", " + count(encoding.features().size(), "input column");
    TextTable table =
        new TextTable("ll")
            .row("data", source() + ": " + size)
            .row("label", encoding.labelColumn() + " (" + target.label() + ")")
            .row("method", origin.method().toString())
            .row("kernel", kernel());
    for (String column : encoding.groupColumn().stream().toList()) {
      table.row("groups", "by " + column);
      facts.put("group", column);
    }
    if (own.isWeighted()) {
      String from = encoding.columnFor(Role.WEIGHT).map(name -> "from " + name + ", ").orElse("");
      String scale =
          encoding.meanWeight().stream()
              .mapToObj(mean -> "relative to " + brief(mean))
              .findFirst()
              .orElse(brief(own.weight()) + " in all");
      table.row("weights", from + scale + "; rates and losses go by them");
    }
    if (!link.equals(model.target().likelihood(Target.Wishes.NONE).name())) {
      table.row("link", link);
    }
    for (int rows : model.basis().stream().toArray()) {
      table.row("basis", count(rows, "row"));
      facts.put("basis", rows);
    }
    if (!origin.method().isDense() && model.posterior() instanceof DensePosterior subsets) {
      table.row("basis", "up to " + count(subsets.mostInUse(), "row") + " for each class");
      facts.put("basis", subsets.mostInUse());
    }
    for (String step : origin.method().step().stream().toList()) {
      String steps = count(model.convergence().length, step);
      table.row(
          "convergence",
          "converged in " + steps + " to a tolerance of " + brief(origin.tolerance()));
    }
    OptionalDouble error = model.logEvidenceError();
    String doubt = error.isEmpty() ? "" : " ± " + fixed(Math.max(error.getAsDouble(), 1e-4), 4);
    table.row("log evidence", fixed(model.logEvidence(), 3) + doubt);
    page.heading("Model").table(table).inJson(json -> json.putAll(facts));
    error.ifPresent(this::sampling);
  }

  private void sampling(double evidenceError) {
    String ofTest = test.map(scores -> " " + target.samplingError(scores)).orElse("");
    page.note(
            "Tuning, convergence and leave-one-out are those of the mean field that guides the sampling."
                + ofTest)
        .inJson(json -> json.put("log_evidence_error", evidenceError));
  }

  private String kernel() {
    KernelFormula kernel = model.hyperparameters().kernel();
    if (!(kernel.kernels().get(0) instanceof SmoothAndForest) || model.anatomy().isEmpty()) {
      return kernel.toString();
    }
    long text = Math.round(100 * model.anatomy().get().textShare());
    long forest = Math.round((100 - text) * model.anatomy().get().forestShare());
    return "%s: %s %% smooth, %s %% forest%s"
        .formatted(
            kernel, 100 - text - forest, forest, kernel.hasText() ? ", " + text + " % text" : "");
  }

  private void relevance() {
    List<Relevance> ranking = Relevance.of(model);
    if (!ranking.isEmpty()) {
      TextTable table = new TextTable("lr");
      boolean showsAll = model.hyperparameters().isArd() || ranking.size() <= MOST_COLUMNS + 1;
      int shown = showsAll ? ranking.size() : MOST_COLUMNS;
      ranking.stream().limit(shown).forEach(r -> table.row(r.column(), percent(r.share())));
      if (!showsAll) {
        double rest = ranking.stream().skip(shown).mapToDouble(Relevance::share).sum();
        table.row(count(ranking.size() - shown, "other column"), percent(rest));
      }
      Json all =
          Json.of(ranking, r -> Json.object().put("column", r.column()).put("share", r.share()));
      page.heading("Relevance of columns").table(table).inJson(json -> json.put("relevance", all));
    }
    model
        .anatomy()
        .map(Anatomy::forestShare)
        .ifPresent(
            share -> page.inJson(json -> json.put("forest_share", share).put("cuts", cuts())));
  }

  private Json cuts() {
    return Json.of(
        CutRates.of(model),
        c ->
            Json.object()
                .put("column", c.column())
                .put("edges", c.edges())
                .put("rates", c.rates()));
  }

  private void columns() {
    TextTable table = new TextTable("lll");
    Grid used = new Grid();
    Grid unused = new Grid();
    for (Feature f : encoding.features()) {
      table.row(f.column(), f.kind(), f.description());
      used.row()
          .text("column", f.column())
          .text("kind", f.kind())
          .text("description", f.description());
    }
    for (LeftOut out : encoding.leftOut()) {
      table.row(out.column(), "left out", out.reason());
      unused.row().text("column", out.column()).text("reason", out.reason());
    }
    Json facts =
        Json.object()
            .put("label", encoding.labelColumn())
            .putIfAny("event", encoding.columnFor(Role.EVENT).orElse(""))
            .put("columns", used.json())
            .put("left_out", unused.json());
    page.heading("Encoding").table(table).inJson(json -> json.put("encoding", facts));
  }

  private Page origin() {
    TextTable table =
        new TextTable("ll")
            .row("fitted by", "Cavity " + origin.version() + " on " + origin.backend())
            .row("seed", Long.toString(origin.seed()));
    origin.notices().forEach(notice -> table.row("warning", notice.withoutFolders().text()));
    Json facts = Json.object().put("source", source()).put("cavity", origin.version());
    return page.heading("Origin")
        .table(table)
        .inJson(json -> json.put("backend", origin.backend().toString()).put("origin", facts));
  }
}
