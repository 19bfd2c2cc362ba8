package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.io.Json;
import io.cavity.numerics.Vectors;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Words;
import io.cavity.text.Tokenizer;

/**
 * Notes, names, titles or formulas. Its one number is the cell's length, and its tokens follow the
 * numbers of all columns. A missing cell is an empty text.
 *
 * @param namesRows whether it is short and differs in nearly every row, as people's names do
 * @param hidesNumbers whether all its numbers are read as 0, since they count the rows
 */
public record TextFeature(String column, Scale length, boolean namesRows, boolean hidesNumbers)
    implements Feature {
  static TextFeature fit(Column cells, boolean namesRows, boolean hidesNumbers) {
    double[] lengths = lengths(cells, hidesNumbers);
    return new TextFeature(
        cells.name(), Scale.fit(lengths, ScaleRule.MEDIAN), namesRows, hidesNumbers);
  }

  private static double[] lengths(Column cells, boolean hidesNumbers) {
    return Vectors.of(cells.size(), row -> read(cells, row, hidesNumbers).length());
  }

  String read(Column cells, int row) {
    return read(cells, row, hidesNumbers);
  }

  private static String read(Column cells, int row, boolean hidesNumbers) {
    String text = cells.text(row);
    return cells.isMissingWord(text) ? "" : normal(text, hidesNumbers);
  }

  /** A filled cell, as its tokens are taken from it. */
  public String normal(String cell) {
    return normal(cell, hidesNumbers);
  }

  private static String normal(String cell, boolean hidesNumbers) {
    return hidesNumbers ? Prose.withoutNumbers(Tokenizer.normal(cell)) : Tokenizer.normal(cell);
  }

  @Override
  public void encode(Column cells, double[][] rows, int offset, CellTallies tallies) {
    length.encode(lengths(cells, hidesNumbers), cells, rows, offset, tallies);
    String template = "Only the first %s characters are read of {# long text}; first at %s.";
    for (int row = 0; row < cells.size(); row++) {
      if (cells.text(row).length() > Tokenizer.MOST_CHARACTERS) {
        Place place = cells.place(row);
        tallies.count(
            "long text",
            () -> Notice.of(Code.LONG_TEXT, template, Tokenizer.MOST_CHARACTERS, place));
      }
    }
  }

  @Override
  public int width() {
    return 1;
  }

  @Override
  public Type type() {
    return Type.TEXT;
  }

  @Override
  public String description() {
    return "usually of " + Words.count(Math.round(length.centre()), "character");
  }

  @Override
  public boolean isConstant() {
    return false;
  }

  @Override
  public double quantity(double encoded) {
    return length.restore(encoded);
  }

  @Override
  public String spell(double[] numbers) {
    long characters = Math.round(quantity(numbers[0]));
    return characters == 0 ? Words.MISSING : "a text of " + Words.count(characters, "character");
  }

  @Override
  public double mean(int number) {
    return length.apply(length.mean());
  }

  @Override
  public double deviation(int number) {
    return 1;
  }

  @Override
  public Json toJson() {
    return length.addTo(
        jsonOfType("text").put("names_rows", namesRows).put("hides_numbers", hidesNumbers));
  }

  static TextFeature fromJson(String column, Json json) {
    return new TextFeature(
        column,
        Scale.fromJson(json),
        json.get("names_rows").flag(),
        json.get("hides_numbers").flag());
  }
}
