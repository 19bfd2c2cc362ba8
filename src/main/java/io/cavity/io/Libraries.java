package io.cavity.io;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import java.io.IOException;
import org.apache.commons.io.function.IOSupplier;

/** Says which optional library a program lacks. */
public final class Libraries {
  private Libraries() {}

  /** The work is the first to load the library. */
  public static <T> T parquet(IOSupplier<T> use) throws IOException {
    try {
      return use.get();
    } catch (NoClassDefFoundError e) {
      throw new InputException(
          Notice.of(
              Code.MISSING_LIBRARY,
              "Parquet needs blue.strategic.parquet:parquet-floor:2.3, org.apache.arrow:arrow-vector:19.0.0 and org.brotli:dec:0.1.2 on the class path (%s is missing).",
              e.getMessage()),
          e);
    }
  }
}
