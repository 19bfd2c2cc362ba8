package io.cavity.theory.networks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.numerics.Vectors;
import io.cavity.theory.networks.MeanFieldIteration.Fit;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LearnerTest {
  private record Lesson(Teacher teacher, double[][] inputs, int[] labels) {
    static Lesson of(Network network, int size, int examples) {
      SplittableRandom random = new SplittableRandom(5);
      Teacher teacher = Teacher.draw(network, size, random);
      double[][] inputs = new double[examples][];
      Arrays.setAll(inputs, mu -> Teacher.gaussian(size, random));
      return new Lesson(
          teacher,
          inputs,
          Arrays.stream(inputs).mapToInt(x -> teacher.noisyLabel(x, random)).toArray());
    }

    Lesson without(int left) {
      int[] kept = IntStream.range(0, labels.length).filter(mu -> mu != left).toArray();
      return new Lesson(
          teacher,
          Arrays.stream(kept).mapToObj(mu -> inputs[mu]).toArray(double[][]::new),
          Arrays.stream(kept).map(mu -> labels[mu]).toArray());
    }

    Fit fit(Training training) {
      return LearnerTest.fit(teacher.network(), training, inputs, labels);
    }
  }

  private static Fit fit(Network network, Training training, double[][] inputs, int[] labels) {
    double[][][] seen = Arrays.stream(inputs).map(x -> network.split(x)).toArray(double[][][]::new);
    MeanField equations = new MeanField(network, training, seen, labels);
    return new MeanFieldIteration(equations, TeacherStudent.USUAL_ITERATIONS).run();
  }

  private static double[] fields(Student student, double[] input) {
    return Student.fields(student.weights(), student.network().split(input));
  }

  private static double probability(Student student, double[] input, int label) {
    VoteLikelihood likelihood = student.network().likelihood();
    return Math.exp(
        likelihood.respond(label, fields(student, input), student.covariance()).logProbability());
  }

  @ParameterizedTest
  @CsvSource({"TAP, 1, 0", "TAP, 1, 0.1", "NAIVE, 1, 0", "NAIVE, 1, 0.1", "TAP, 3, 0"})
  void theLeaveOneOutEstimateIsWithinThreeErrorsOfRefits(
      Training training, int units, double flip) {
    int examples = 150;
    Lesson lesson = Lesson.of(new Network(Wiring.TREE, units, flip), 90, examples);
    double errors =
        Vectors.sum(
            examples,
            mu -> {
              Student student = lesson.without(mu).fit(training).student();
              return student.predict(fields(student, lesson.inputs[mu])) == lesson.labels[mu]
                  ? 0
                  : 1;
            });
    assertThat(lesson.fit(training).leaveOneOutError() * examples).isCloseTo(errors, within(3.01));
  }

  @ParameterizedTest
  @CsvSource({"TREE, 1", "TREE, 5", "FULL, 2", "FULL, 3"})
  void theErrorFromFieldsIsTheErrorOnWholeInputs(Wiring wiring, int units) {
    Lesson lesson = Lesson.of(new Network(wiring, units, 0), 50, 300);
    Student student = lesson.fit(Training.TAP).student();
    SplittableRandom random = new SplittableRandom(6);
    double errors =
        Vectors.sum(
            30_000,
            i -> {
              double[] x = Teacher.gaussian(50, random);
              return student.predict(fields(student, x)) == lesson.teacher.label(x) ? 0 : 1;
            });
    assertThat(lesson.teacher.error(student, random)).isCloseTo(errors / 30_000, within(0.01));
  }

  @ParameterizedTest
  @CsvSource({"100, 0, 0.01", "600, 0.7, 1"})
  void twoFullyConnectedUnitsSpecialiseOnlyWithEnoughExamples(
      int examples, double low, double high) {
    Fit fit = Lesson.of(new Network(Wiring.FULL, 2, 0), 100, examples).fit(Training.TAP);
    double[][] weights = fit.student().weights();
    double[] difference = Vectors.minus(weights[0], weights[1]);
    assertThat(fit.converged()).isTrue();
    assertThat(Vectors.dot(difference, difference) / 200).isBetween(low, high);
  }

  @Test
  void theScaleOfTheInputsDoesNotMatter() {
    Network network = new Network(Wiring.TREE, 3, 0.1);
    Lesson lesson = Lesson.of(network, 30, 60);
    double[][] huge =
        Arrays.stream(lesson.inputs).map(x -> Vectors.times(1e200, x)).toArray(double[][]::new);
    assertThat(probability(fit(network, Training.TAP, huge, lesson.labels).student(), huge[0], 1))
        .isCloseTo(
            1 - probability(lesson.fit(Training.TAP).student(), lesson.inputs[0], -1),
            within(1e-9));
  }

  @Test
  void labelsThatNoWeightsCanGiveAreReportedAsUnconverged() {
    Lesson lesson = Lesson.of(Network.perceptron(0.3), 10, 100);
    Fit fit = fit(Network.perceptron(0), Training.TAP, lesson.inputs, lesson.labels);
    assertThat(fit.converged()).isFalse();
    assertThat(probability(fit.student(), lesson.inputs[0], 1)).isBetween(0.0, 1.0);
  }

  @Test
  void aQueryIsACoinTossAndLearningItLeavesTheOldStudentAlone() {
    Lesson lesson = Lesson.of(new Network(Wiring.TREE, 3, 0), 30, 60);
    Student student = lesson.fit(Training.TAP).student();
    double[] query = student.query(new SplittableRandom(7));
    assertThat(probability(student.learn(query, 1), query, 1)).isGreaterThan(0.6);
    assertThat(probability(student, query, 1)).isCloseTo(0.5, within(1e-12));
  }

  @Test
  void theLeastCertainOfALargePoolIsNearlyACoinToss() {
    Student student = Lesson.of(Network.perceptron(0), 30, 60).fit(Training.TAP).student();
    double[] chosen = student.leastCertain(10_000, new SplittableRandom(8));
    assertThat(probability(student, chosen, 1)).isCloseTo(0.5, within(0.002));
  }
}
