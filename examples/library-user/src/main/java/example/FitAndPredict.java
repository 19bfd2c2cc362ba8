package example;

import io.cavity.model.Classifier;
import io.cavity.model.Predictions;
import io.cavity.model.Trainer;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.nio.file.Path;

/** Fits and saves a model, loads it again, and prints the class of each row of a second table. */
public final class FitAndPredict {
  private FitAndPredict() {}

  public static void main(String[] args) {
    if (args.length != 4) {
      System.err.println("usage: FitAndPredict TRAIN LABEL TEST MODEL");
      System.exit(2);
    }
    Classifier model = Trainer.defaults().fit(Tables.read(Path.of(args[0])), args[1]);
    model.warnings().forEach(System.err::println);
    model.save(Path.of(args[3]));

    Table test = Tables.read(Path.of(args[2]));
    Predictions answers = Classifier.load(Path.of(args[3])).predict(test);
    for (int row = 0; row < answers.size(); row++) {
      System.out.println(answers.label(row));
    }
  }
}
