package io.cavity.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.Dimension;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.w3c.dom.DOMImplementation;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.bootstrap.DOMImplementationRegistry;
import org.w3c.dom.ls.DOMImplementationLS;
import org.w3c.dom.ls.LSSerializer;

/** A {@link Chart} as one SVG document, through Batik. */
final class Svg {
  private static final String NAMESPACE = "http://www.w3.org/2000/svg";

  private Svg() {}

  static byte[] of(Chart chart) {
    DOMImplementation dom = dom();
    Document document = dom.createDocument(NAMESPACE, "svg", null);
    SVGGeneratorContext context = SVGGeneratorContext.createDefault(document);
    context.setComment(null);
    SVGGraphics2D canvas = new SVGGraphics2D(context, /* textAsShapes= */ false);
    Dimension size = Painter.size(chart);
    canvas.setSVGCanvasSize(size);
    Painter.paint(chart, canvas);

    Element root = canvas.getRoot(document.getDocumentElement());
    root.setAttribute("viewBox", "0 0 " + size.width + " " + size.height);
    root.setAttribute("font-family", "sans-serif");
    Element title = document.createElementNS(NAMESPACE, "title");
    title.setTextContent(Lettering.legible(chart.description()));
    root.insertBefore(title, root.getFirstChild());
    // Batik's own writer would name a DTD on the web.
    LSSerializer serializer = ((DOMImplementationLS) dom).createLSSerializer();
    serializer.setNewLine("\n");
    return serializer.writeToString(document).replaceFirst("UTF-16", "UTF-8").getBytes(UTF_8);
  }

  private static DOMImplementation dom() {
    try {
      return DOMImplementationRegistry.newInstance().getDOMImplementation("XML 3.0 LS");
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("This JDK cannot write XML.", e);
    }
  }
}
