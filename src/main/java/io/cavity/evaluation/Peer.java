package io.cavity.evaluation;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.table.Schema;
import io.cavity.targets.HeldOut;
import java.util.function.Supplier;

/** Another library's learner, which is tuned on the training rows alone. */
interface Peer {
  int INNER_FOLDS = 5;

  HeldOut test(Split split, Schema schema, long seed);

  /** Smile is optional, so work that reaches it may find it missing. */
  static <T> T withSmile(Supplier<T> work) {
    // Smile's own pool would draw unseeded numbers. Folds run in parallel instead.
    System.setProperty("smile.threads", "1");
    try {
      return work.get();
    } catch (NoClassDefFoundError e) {
      String need = "Baselines need com.github.haifengl:smile-core:1.5.3 on the class path.";
      throw new InputException(Notice.of(Code.MISSING_LIBRARY, need), e);
    }
  }
}
