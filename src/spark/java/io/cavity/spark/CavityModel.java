package io.cavity.spark;

import static org.apache.spark.sql.functions.col;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Noticed;
import io.cavity.linalg.Backend;
import io.cavity.model.Classifier;
import io.cavity.table.Encoding;
import io.cavity.table.encoding.Feature;
import io.cavity.table.encoding.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.Model;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.param.StringArrayParam;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWriter;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWritable;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.SerializeFromObject;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;

/** Scores a DataFrame with any Cavity model, whether it was fitted on Spark or not. */
public final class CavityModel extends Model<CavityModel>
    implements ColumnParams<CavityModel>, MLWritable, Noticed {
  private static final String FILE = "/model.cavity";

  private final String uid;
  private final SharedModel shared;
  private final List<Notice> notices;
  private transient @Nullable SparkContext broadcastIn;
  private transient @Nullable Broadcast<SharedModel> broadcast;

  CavityModel(String uid, SharedModel shared, List<Notice> notices) {
    this.uid = uid;
    this.shared = shared;
    this.notices = List.copyOf(notices);
    ParamSettings.setDefaults(this);
  }

  public static CavityModel of(Classifier classifier) {
    return new CavityModel(
        Identifiable.randomUID("cavity"), SharedModel.of(classifier), classifier.notices());
  }

  /** Opens an ordinary model file, on any file system that Spark can reach. */
  public static CavityModel loadFile(SparkSession spark, String file) {
    return opened(Identifiable.randomUID("cavity"), spark, file);
  }

  private static CavityModel opened(String uid, SparkSession spark, String file) {
    SharedModel shared = SharedModel.read(spark, file);
    return new CavityModel(uid, shared, shared.classifier(Backend.AUTO).notices());
  }

  /** Writes an ordinary model file, which the command line opens. */
  public void saveFile(SparkSession spark, String file) {
    shared.write(spark, file);
  }

  /** The model itself, with its classes, hyperparameters and leave-one-out error. */
  public Classifier classifier() {
    return shared.classifier(ParamSettings.backend(this));
  }

  /** What the fit had to report. They are also in the driver's log. */
  @Override
  public List<Notice> notices() {
    return notices;
  }

  /** Writes each kind of warning to the driver's log. */
  @Override
  public Dataset<Row> transform(Dataset<?> data) {
    return transform(data, Warnings.in(data.sparkSession(), /* logs= */ true));
  }

  public Dataset<Row> transform(Dataset<?> data, Warnings gathered) {
    return score(data, outputs(), gathered);
  }

  /**
   * Adds the columns that the command line's predict prints: predicted, p_CLASS for each class, and
   * with two classes field_mean and field_variance.
   */
  public Dataset<Row> predict(Dataset<?> data, Warnings gathered) {
    return score(data, ScoreColumns.plain(classifier().classes()), gathered);
  }

  private Dataset<Row> score(Dataset<?> data, ScoreColumns outputs, Warnings gathered) {
    StructType schema = data.schema();
    FrameLayout layout = layout(schema);
    List<Column> selection = new ArrayList<>(List.of(col("*")));
    layout.selection().forEach(column -> selection.add(column.as(uid + "_" + selection.size())));
    Broadcast<SharedModel> model = broadcastIn(data.sparkSession().sparkContext());
    Scorer scorer =
        new Scorer(model, ParamSettings.backend(this), layout, schema.size(), outputs, gathered);
    StructType scored = outputs.appendedTo(schema);
    Dataset<Row> rows = data.select(selection.toArray(Column[]::new));
    return asColumnsOf(data, scored, rows.mapPartitions(scorer, Encoders.row(scored)));
  }

  /**
   * Mapping makes new columns, with no metadata. This gives each that was carried through its old
   * identity, so that a {@code Column} of the data is one of the result too.
   */
  private static Dataset<Row> asColumnsOf(Dataset<?> data, StructType schema, Dataset<Row> mapped) {
    SerializeFromObject plan = (SerializeFromObject) mapped.queryExecution().analyzed();
    List<Attribute> before = CollectionConverters.asJava(data.queryExecution().analyzed().output());
    List<NamedExpression> after = CollectionConverters.asJava(plan.serializer());
    List<NamedExpression> columns = new ArrayList<>();
    for (int i = 0; i < after.size(); i++) {
      NamedExpression model = i < before.size() ? before.get(i) : after.get(i);
      Option<Metadata> metadata = Option.apply(schema.fields()[i].metadata());
      columns.add(
          new Alias(
              ((Alias) after.get(i)).child(),
              model.name(),
              model.exprId(),
              model.qualifier(),
              metadata,
              CollectionConverters.asScala(List.<String>of()).toSeq()));
    }
    return org.apache.spark.sql.classic.Dataset.ofRows(
        mapped.queryExecution().sparkSession(),
        new SerializeFromObject(CollectionConverters.asScala(columns).toSeq(), plan.child()));
  }

  /** A model that was fitted on a vector reads one, if it is there. Any other reads by name. */
  private FrameLayout layout(StructType schema) {
    Encoding encoding = classifier().encoding();
    if (encoding.classes().isEmpty()) {
      throw new InputException(
          Code.TOO_FEW_CLASSES, "The model has seen no label, so it has no class to predict.");
    }
    List<String> inputs = encoding.features().stream().map(Feature::column).toList();
    int weights = encoding.columnFor(Role.WEIGHT).isPresent() ? 1 : 0;
    int size = inputs.size() + encoding.leftOut().size() - weights;
    String vector = getOrDefault(featuresCol());
    boolean fitsVector = Set.copyOf(FrameLayout.elements(size)).containsAll(inputs);
    if (fitsVector && FrameLayout.isVector(schema, vector)) {
      return new FrameLayout(schema, vector, size, List.of(), null);
    }
    if (fitsVector && FrameLayout.header(schema).findColumn(inputs.get(0)).isEmpty()) {
      throw new InputException(
          Code.NO_SUCH_COLUMN, "The data has no vector column '%s'. Set featuresCol.", vector);
    }
    return new FrameLayout(schema, null, 0, inputs, null);
  }

  private ScoreColumns outputs() {
    return ScoreColumns.standard(
        this,
        classifier().classes(),
        (int) getOrDefault(declaredClasses()),
        List.of(getOrDefault(classNames())));
  }

  /** Spark frees the broadcast when neither this model nor its DataFrames are in use. */
  private synchronized Broadcast<SharedModel> broadcastIn(SparkContext context) {
    if (!context.equals(broadcastIn)) {
      broadcast = JavaSparkContext.fromSparkContext(context).broadcast(shared);
      broadcastIn = context;
    }
    return Objects.requireNonNull(broadcast);
  }

  @Override
  public StructType transformSchema(StructType schema) {
    layout(schema);
    return outputs().appendedTo(schema);
  }

  @Override
  public CavityModel copy(ParamMap extra) {
    return copyValues(new CavityModel(uid, shared, notices), extra).setParent(parent());
  }

  @Override
  public String uid() {
    return uid;
  }

  @Override
  public MLWriter write() {
    return new MLWriter() {
      @Override
      public void saveImpl(String path) {
        DefaultParamsWriter.saveMetadata(CavityModel.this, path, sparkSession());
        saveFile(sparkSession(), path + FILE);
      }
    };
  }

  public static MLReader<CavityModel> read() {
    return new MLReader<>() {
      @Override
      public CavityModel load(String path) {
        DefaultParamsReader.Metadata saved =
            DefaultParamsReader.loadMetadata(path, sparkSession(), CavityModel.class.getName());
        CavityModel model = opened(saved.uid(), sparkSession(), path + FILE);
        saved.getAndSetParams(model, Option.empty());
        return model;
      }
    };
  }

  public static CavityModel load(String path) {
    return read().load(path);
  }

  public IntParam declaredClasses() {
    return new IntParam(this, "declaredClasses", "How many classes the label's metadata gave.");
  }

  public StringArrayParam classNames() {
    return new StringArrayParam(
        this, "classNames", "The names that the label's metadata gave to 0, 1 and so on.");
  }
}
