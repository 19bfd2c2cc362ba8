package example;

import io.cavity.model.Regressor;
import io.cavity.model.Trainer;
import io.cavity.model.number.Estimates;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.nio.file.Path;

/** Fits a number, and prints each row's prediction with its 90 % interval. */
public final class PredictNumber {
  private PredictNumber() {}

  public static void main(String[] args) {
    if (args.length != 2) {
      System.err.println("usage: PredictNumber TABLE LABEL");
      System.exit(2);
    }
    Table table = Tables.read(Path.of(args[0]));
    Regressor model = Trainer.defaults().regressor(table, args[1]);
    model.warnings().forEach(System.err::println);

    Estimates said = model.predict(table);
    for (int row = 0; row < said.size(); row++) {
      System.out.println(
          said.predicted(row) + "," + said.low(row, 0.9) + "," + said.high(row, 0.9));
    }
  }
}
