package io.cavity.report;

import java.awt.Font;
import java.awt.Shape;
import java.awt.font.FontRenderContext;
import java.awt.font.TextLayout;
import java.awt.geom.AffineTransform;
import java.awt.geom.PathIterator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;

/** XChart fills the outlines of its words. This canvas knows them again, and writes text. */
@SuppressWarnings({"unchecked", "rawtypes"}) // Batik's methods take raw maps
final class SvgCanvas extends SVGGraphics2D {
  private record Words(String text, Font font, AffineTransform turn) {}

  private static final List<AffineTransform> TURNS =
      List.of(new AffineTransform(), AffineTransform.getQuadrantRotateInstance(-1));

  private final Map<List<Float>, Words> byOutline = new HashMap<>();

  SvgCanvas(SVGGeneratorContext context) {
    super(context, false);
  }

  void keepAsText(String text, Font font) {
    if (text.isBlank()) {
      return;
    }
    for (FontRenderContext context :
        List.of(getFontRenderContext(), new FontRenderContext(null, true, false))) {
      TextLayout layout = new TextLayout(text, font, context);
      for (AffineTransform turn : TURNS) {
        byOutline.putIfAbsent(points(layout.getOutline(turn)), new Words(text, font, turn));
      }
    }
  }

  @Override
  public void fill(Shape shape) {
    if (getColor().getAlpha() == 0) {
      return;
    }
    Words words = byOutline.get(points(shape));
    if (words == null) {
      super.fill(shape);
    } else {
      setFont(words.font);
      AffineTransform before = getTransform();
      transform(words.turn);
      drawString(words.text, 0f, 0f);
      setTransform(before);
    }
  }

  private static List<Float> points(Shape shape) {
    List<Float> points = new ArrayList<>();
    float[] segment = new float[6];
    for (PathIterator path = shape.getPathIterator(null); !path.isDone(); path.next()) {
      path.currentSegment(segment);
      points.add(segment[0]);
      points.add(segment[1]);
    }
    return points;
  }
}
