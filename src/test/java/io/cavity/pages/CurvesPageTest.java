package io.cavity.pages;

import static org.assertj.core.api.Assertions.assertThat;

import io.cavity.evaluation.Curves;
import io.cavity.evaluation.Spread;
import io.cavity.evaluation.Strategy;
import io.cavity.model.ErrorCount;
import java.util.List;
import org.junit.jupiter.api.Test;

class CurvesPageTest {
  private static Curves.Point point(Strategy strategy, int labels, double... errors) {
    return new Curves.Point(strategy, labels, Spread.of(errors), Spread.of(errors));
  }

  private static String verdict(double[] at20, double[] at50) {
    List<Curves.Point> points =
        List.of(
            point(Strategy.RANDOM, 20, 0.3, 0.3, 0.4),
            point(Strategy.RANDOM, 100, 0.19, 0.2, 0.21),
            point(Strategy.QUERY, 20, at20),
            point(Strategy.QUERY, 50, at50));
    return Shown.of(
            new Curves("table", 200, 100, 3, new ErrorCount(0, 0, 0, 0).error(), points, List.of()))
        .page()
        .text();
  }

  @Test
  void onlyWhatTheErrorBarsHoldIsClaimed() {
    double[] clear = {0.14, 0.15, 0.16};
    double[] lucky = {0.09, 0.19, 0.29};
    assertThat(verdict(clear, clear)).contains("20 queried labels did as well as 100");
    assertThat(verdict(lucky, clear)).contains("50 queried labels did as well as 100");
    assertThat(verdict(clear, lucky)).doesNotContain("did as well");
  }
}
