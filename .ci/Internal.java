import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.tools.Diagnostic.Kind;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/**
 * Compiles sources, and prints, as japicmp names them, the types and members whose Javadoc starts
 * with "Internal", and the nested types that a user cannot name. Arguments: a folder of sources,
 * their class path, and a folder for the classes.
 */
record Internal(JavacTask task) {
  public static void main(String[] args) throws IOException {
    var compiler = ToolProvider.getSystemJavaCompiler();
    try (var files = compiler.getStandardFileManager(null, null, null);
        Stream<Path> paths = Files.walk(Path.of(args[0]))) {
      var sources =
          files.getJavaFileObjectsFromPaths(
              paths.filter(path -> path.toString().endsWith(".java")).toList());
      var options = List.of("-encoding", "UTF-8", "-proc:none", "-cp", args[1], "-d", args[2]);
      var reports = new DiagnosticCollector<JavaFileObject>();
      var task = (JavacTask) compiler.getTask(null, files, reports, options, null, sources);
      for (Element element : task.analyze()) {
        if (element instanceof TypeElement) {
          new Internal(task).print(element);
        }
      }
      task.generate();
      var errors = reports.getDiagnostics().stream().filter(d -> d.getKind() == Kind.ERROR).toList();
      errors.forEach(System.err::println);
      System.exit(errors.isEmpty() ? 0 : 1);
    }
  }

  private void print(Element element) {
    String javadoc = task.getElements().getDocComment(element);
    if ((javadoc != null && javadoc.strip().startsWith("Internal")) || isHidden(element)) {
      System.out.println(name(element));
    } else {
      element.getEnclosedElements().forEach(this::print);
    }
  }

  /** A type nested in one that is not public, which japicmp would judge by its own modifier. */
  private static boolean isHidden(Element element) {
    return element instanceof TypeElement
        && Stream.iterate(
                element.getEnclosingElement(),
                owner -> owner instanceof TypeElement,
                Element::getEnclosingElement)
            .anyMatch(owner -> !owner.getModifiers().contains(Modifier.PUBLIC));
  }

  private String name(Element element) {
    if (element instanceof TypeElement type) {
      return task.getElements().getBinaryName(type).toString();
    }
    String owner = name(element.getEnclosingElement());
    if (!(element instanceof ExecutableElement method)) {
      return owner + "#" + element.getSimpleName();
    }
    boolean constructor = method.getKind() == ElementKind.CONSTRUCTOR;
    return owner
        + "#"
        + (constructor ? owner.substring(owner.lastIndexOf('.') + 1) : method.getSimpleName())
        + method.getParameters().stream()
            .map(parameter -> name(task.getTypes().erasure(parameter.asType())))
            .collect(Collectors.joining(",", "(", ")"));
  }

  private String name(TypeMirror type) {
    return switch (type.getKind()) {
      case ARRAY -> name(((ArrayType) type).getComponentType()) + "[]";
      case DECLARED -> name(((DeclaredType) type).asElement());
      default -> type.toString();
    };
  }
}
