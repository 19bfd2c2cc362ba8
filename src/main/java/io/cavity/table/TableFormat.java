package io.cavity.table;

/** The kinds of file that hold a table. Each is recognised by its content, never by its name. */
public enum TableFormat {
  /** Text with commas, or with any other delimiter. */
  CSV,
  /** An Excel workbook. */
  XLSX,
  /** Weka's format, with dense or sparse rows. */
  ARFF,
  /** A label, and then index:value for each number that is not zero. */
  LIBSVM,
  /** Apache Parquet with flat columns: a file, or a folder of them. */
  PARQUET
}
