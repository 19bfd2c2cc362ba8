package example;

import io.cavity.kernel.Kernels;
import io.cavity.model.Classifier;
import io.cavity.model.Predictions;
import io.cavity.model.Trainer;
import io.cavity.table.Tables;
import java.nio.file.Path;

/** Fits, inspects, saves and predicts. Run it from the repository's root. */
public final class QuickStart {
  private QuickStart() {}

  public static void main(String[] args) {
    Trainer trainer = Trainer.defaults().kernel(Kernels.committee());
    Classifier model = trainer.fit(Tables.read(Path.of("datasets/pima-train.csv")), "type");
    System.out.println("leave-one-out error rate " + model.leaveOneOut().errorRate());
    model.save(Path.of("target/pima.cavity"));

    Predictions answers = model.predict(new double[][] {{6, 148, 72, 35, 33.6, 0.627, 50}});
    System.out.println(answers.label(0) + ", p(Yes) = " + answers.probability(0, "Yes"));
  }
}
