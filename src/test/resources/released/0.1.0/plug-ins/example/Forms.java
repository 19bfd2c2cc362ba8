package example;

import io.cavity.kernel.DotProductKernel;
import io.cavity.kernel.Kernel;
import io.cavity.kernel.RadialKernel;

/** With Cauchy, a plug-in of each form without its derivatives and with them, and a bad one. */
public final class Forms {
  private Forms() {}

  public static final class Quadric implements RadialKernel {
    @Override
    public String name() {
      return "quadric";
    }

    @Override
    public double value(double squaredDistance) {
      return 1 / Math.sqrt(1 + squaredDistance);
    }

    @Override
    public double slope(double squaredDistance, double value) {
      return -value * value * value / 2;
    }
  }

  public static class Cosine implements DotProductKernel {
    @Override
    public String name() {
      return "cosine";
    }

    @Override
    public double value(double dot, double uu, double vv) {
      return (1 + dot) / Math.sqrt((1 + uu) * (1 + vv));
    }
  }

  public static final class CosineWithSlopes extends Cosine {
    @Override
    public String name() {
      return "cosine-slopes";
    }

    @Override
    public double slopeInDot(double dot, double uu, double vv) {
      return 1 / Math.sqrt((1 + uu) * (1 + vv));
    }

    @Override
    public double slopeInNorm(double dot, double uu, double vv) {
      return -value(dot, uu, vv) / (2 + 2 * uu);
    }
  }

  public static class Taxicab implements Kernel {
    @Override
    public String name() {
      return "taxicab";
    }

    @Override
    public double value(double[] u, double[] v) {
      return Math.exp(-distance(u, v, 0, u.length));
    }

    static double distance(double[] u, double[] v, int from, int to) {
      double sum = 0;
      for (int c = from; c < to; c++) {
        sum += Math.abs(u[c] - v[c]);
      }
      return sum;
    }
  }

  public static final class TaxicabWithSlopes extends Taxicab {
    @Override
    public String name() {
      return "taxicab-slopes";
    }

    @Override
    public double stretch(double[] u, double[] v, int from, int to) {
      return -distance(u, v, from, to) * value(u, v);
    }
  }

  public static final class Box implements RadialKernel {
    @Override
    public String name() {
      return "box";
    }

    @Override
    public double value(double squaredDistance) {
      return squaredDistance < 1 ? 1 : 0;
    }
  }
}
