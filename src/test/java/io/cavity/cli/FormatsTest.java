package io.cavity.cli;

import static io.cavity.cli.Run.cavity;
import static io.cavity.table.Xlsx.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.cavity.table.Xlsx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FormatsTest {
  private static final String CSV = "x1,x2,label\n1.5,0,a\n0,2,b\n3,1,a\n";
  private static final String LIBSVM = "a 1:1.5\nb 2:2\na 1:3 2:1\n";
  private static final String ARFF =
      "@relation r\n@attribute x1 real\n@attribute x2 real\n@attribute label {a,b}\n@data\n1.5,0,a\n{1 2,2 b}\n3,1,a\n";

  @TempDir Path folder;

  private Path file(String text) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "table", ".txt"), text);
  }

  private static Xlsx workbook() {
    return new Xlsx()
        .sheet("data", row("x1", "x2", "label"), row(1.5, 0, "a"), row(0, 2, "b"), row(3, 1, "a"));
  }

  private String predictions(Path training, Path data) {
    Path model = folder.resolve("model");
    cavity("fit %s --tune none --out %s", training, model).succeeded();
    return cavity("predict %s %s", model, data).succeeded().out();
  }

  @Test
  void everyFormatTrainsAndPredictsAsCsvDoes() throws IOException {
    Path csv = file(CSV);
    String expected = predictions(csv, csv);
    for (Path other :
        List.of(
            file(ARFF), file(LIBSVM), Files.write(folder.resolve("book"), workbook().bytes()))) {
      assertThat(predictions(other, csv)).isEqualTo(expected);
      assertThat(predictions(csv, other)).isEqualTo(expected);
    }
  }

  @Test
  void formatOverridesTheContent() throws IOException {
    cavity("fit %s --format libsvm", file(CSV)).assertFailed(2, "line 1", "--format");
    cavity("fit %s --format arff", file(CSV)).assertFailed(2, "line 1", "@attribute");
    cavity("fit %s --format xlsx", file(CSV)).assertFailed(2, "not an .xlsx");
    Path times = file("1 12:30\n2 12:45\n3 12:30\n");
    assertThat(cavity("fit %s --format csv --no-header --tune none", times).succeeded().out())
        .contains("12:45");
  }

  @Test
  void sheetChoosesAmongSeveral() throws IOException {
    Path book = Files.write(folder.resolve("book"), workbook().sheet("notes", row("hi")).bytes());
    cavity("fit %s", book).assertFailed(2, "--sheet");
    cavity("fit %s --sheet data --tune none", book).succeeded();
  }
}
