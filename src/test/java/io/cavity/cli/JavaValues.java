package io.cavity.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cavity.fit.Model;
import io.cavity.io.Json;
import io.cavity.io.JsonText;
import io.cavity.model.Classifier;
import io.cavity.model.Predictions;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.jshell.ExpressionSnippet;
import jdk.jshell.JShell;
import jdk.jshell.Snippet;
import jdk.jshell.SnippetEvent;
import jdk.jshell.SourceCodeAnalysis.CompletionInfo;
import jdk.jshell.VarSnippet;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.Table;

/**
 * The {@link ManualJvm} for Java. A call holds statements, and its output is the value of each as
 * JSON.
 */
public final class JavaValues {
  private static final String PACKAGES =
      "evaluation explain inference kernel model model.number model.time pages published query table tablesaw theory theory.bayes theory.erm theory.networks"
          + " theory.olm theory.olm.simulation theory.replica theory.setting tuning";

  private static Json.Fields values = Json.object();
  private static String statement = "";

  private JavaValues() {}

  public static void main(String[] args) throws IOException {
    PrintStream answers = System.out;
    BufferedReader calls = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String stem = calls.readLine(); stem != null; stem = calls.readLine()) {
      values = Json.object();
      int status = 0;
      try (PrintStream log = new PrintStream(stem + ".err", UTF_8)) {
        System.setOut(log);
        try {
          runAll(Files.readString(Path.of(stem + ".call")));
        } catch (RuntimeException e) {
          e.printStackTrace(log);
          status = 1;
        }
      }
      Files.writeString(Path.of(stem + ".out"), JsonText.of(values));
      answers.println(status);
    }
  }

  static String withoutComments(String source) {
    return source.replaceAll("(?m)(^|\\s)//.*", "");
  }

  private static void runAll(String source) {
    try (JShell shell = JShell.builder().executionEngine("local").build()) {
      for (String name : "io.cavity java.nio.file java.util java.util.stream".split(" ", 0)) {
        run(shell, "import " + name + ".*;");
      }
      for (String name : PACKAGES.split(" ", 0)) {
        run(shell, "import io.cavity." + name + ".*;");
      }
      String rest = withoutComments(source);
      while (!rest.isBlank()) {
        CompletionInfo next = shell.sourceCodeAnalysis().analyzeCompletion(rest);
        statement = next.source().strip().replaceAll("\\s+", " ").replaceAll(";$| = .*", "");
        Snippet done = run(shell, next.source());
        if (done instanceof VarSnippet variable) {
          run(shell, JavaValues.class.getName() + ".keep(" + variable.name() + ");");
        } else if (done instanceof ExpressionSnippet assignment) {
          run(shell, JavaValues.class.getName() + ".keep(" + assignment.name() + ");");
        }
        rest = next.remaining();
      }
    }
  }

  private static Snippet run(JShell shell, String source) {
    SnippetEvent event = shell.eval(source).get(0);
    if (event.status() != Snippet.Status.VALID || event.exception() != null) {
      List<String> faults =
          shell.diagnostics(event.snippet()).map(d -> d.getMessage(Locale.ROOT)).toList();
      throw new IllegalStateException(source + "\n" + faults, event.exception());
    }
    return event.snippet();
  }

  /** Called from the shell. A statement that comes again is marked with a prime. */
  public static void keep(@Nullable Object value) {
    while (values.find(statement).isPresent()) {
      statement += "'";
    }
    values.put(statement, json(value));
  }

  /** What is neither data nor one of the main results counts as empty. */
  private static Json json(@Nullable Object value) {
    if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      return new Json.Numeral(number.doubleValue());
    } else if (value instanceof Number
        || value instanceof String
        || value instanceof Boolean
        || value instanceof Enum) {
      return new Json.Text(value.toString());
    } else if (value instanceof Optional<?> optional) {
      return json(optional.orElse(null));
    } else if (value instanceof OptionalDouble optional) {
      return json(optional.stream().toArray());
    } else if (value instanceof Collection<?> items) {
      return Json.of(items, JavaValues::json);
    } else if (value != null && value.getClass().isArray()) {
      return json(
          IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)).toList());
    } else if (value instanceof Predictions answers) {
      return Json.of(IntStream.range(0, answers.size()).boxed().toList(), i -> json(answers, i));
    }
    Json.Fields fields = Json.object();
    if (value instanceof Map<?, ?> map) {
      map.forEach((key, item) -> fields.put(String.valueOf(key), json(item)));
    } else if (value instanceof Classifier classifier) {
      return json(classifier.model());
    } else if (value instanceof Model model) {
      fields.put("classes", model.target().values()).put("logEvidence", model.logEvidence());
    } else if (value instanceof Table table) {
      table.columns().forEach(column -> fields.put(column.name(), json(column.asList())));
    } else if (value instanceof Record && Modifier.isPublic(value.getClass().getModifiers())) {
      Stream<Method> parts =
          Stream.of(value.getClass().getRecordComponents()).map(RecordComponent::getAccessor);
      Stream<Method> warnings =
          Stream.of(value.getClass().getMethods()).filter(m -> m.getName().equals("warnings"));
      for (Method part : Stream.concat(parts, warnings).distinct().toList()) {
        try {
          fields.put(part.getName(), json(part.invoke(value)));
        } catch (ReflectiveOperationException e) {
          throw new IllegalStateException(e);
        }
      }
    }
    return fields;
  }

  private static Json json(Predictions answers, int row) {
    Json.Fields fields = Json.object().put("label", answers.label(row));
    answers.classes().forEach(name -> fields.put(name, answers.probability(row, name)));
    return fields;
  }
}
