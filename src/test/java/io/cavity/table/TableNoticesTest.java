package io.cavity.table;

import static io.cavity.table.Fixtures.fit;
import static io.cavity.table.Fixtures.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.table.encoding.Omission;
import io.cavity.table.encoding.Role;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableNoticesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a,b,y/1,2,p/3,q/4,5,q | WRONG_CELL_COUNT | line 3 | '' | delimiter",
        "a,y/1,p/2,\"q/3,q | BAD_SYNTAX | line 3 | '' | delimiter",
        "a,y/1,p/2,q/3,p/oops,q | BAD_CELL | line 5 | a | missing",
        "a;y/1,234;p/2,345;q | AMBIGUOUS_CELL | line 2 | a | decimal",
        "a,y/1,p/2,p | TOO_FEW_CLASSES | '' | y | label",
        "5,oops,x/3,4,x/1,2,y | AMBIGUOUS_LAYOUT | line 1 | '' | header",
        "1 1:2/0 2:3 2:4 | BAD_SYNTAX | line 2 | '' | ''"
      })
  void anErrorHasACodeAPlaceAndItsRemedy(
      String lines, Code code, String row, String column, String setting) {
    Notice notice =
        catchThrowableOfType(
                InputException.class, () -> fit(read(lines.replace('/', '\n')), Schema.defaults()))
            .notice();
    assertThat(notice.code()).isEqualTo(code);
    assertThat(notice.place().source()).endsWith(".csv");
    assertThat(notice.place().row()).isEqualTo(row);
    assertThat(notice.place().column()).isEqualTo(column);
    assertThat(notice.settings().stream().findFirst().orElse("")).isEqualTo(setting);
  }

  @Test
  void talliesCountTheirCellsAndRows() {
    Table training = read("Survey\nn,hue,y\n1,red,p\n,blue,q\n,grey,p\n4,red,NA\n5,blue,q\n");
    List<Notice> notices = new ArrayList<>(training.notices());
    Encoder encoder = Encoding.fit(training, Schema.defaults(), notices::add).encoder();
    encoder.inputs(read("n,hue\n1,red\n2,{pink}\n3,teal\n"));
    notices.addAll(encoder.notices());
    assertThat(notices)
        .extracting(Notice::code, Notice::times, n -> n.place().row(), n -> n.place().column())
        .containsExactly(
            tuple(Code.SKIPPED_LINES, 1L, "line 1", ""),
            tuple(Code.UNLABELLED_ROWS, 1L, "line 6", "y"),
            tuple(Code.MISSING_CELLS, 2L, "line 4", "n"),
            tuple(Code.UNSEEN_CATEGORY, 2L, "line 3", "hue"));
    assertThat(notices.get(3).counting(7).text()).startsWith("7 cells with").contains("{pink}");
  }

  @Test
  void aSavedEncodingKeepsWhyColumnsWereLeftOut() {
    Table table = read("key,same,none,n,y\na,1,,1,p\nb,1,,2,q\nc,1,,4,q\n");
    Encoding saved = Encoding.fromJson(fit(table, Schema.defaults().id("key")).toJson());
    assertThat(saved.hasDeclaredId()).isTrue();
    assertThat(saved.columnFor(Role.ID)).contains("key");
    assertThat(saved.inputs().omitted().values())
        .containsExactly(Omission.EMPTY, Omission.CONSTANT);
  }

  @Test
  void anEndlessLineOfLibsvmIsRefused() {
    String text = "1 1:2\n0 1:3\n".repeat(30) + "#".repeat(17_000_000);
    Fixtures.assertRefused(() -> read(text), "line 61", "limit of 16000000");
  }
}
