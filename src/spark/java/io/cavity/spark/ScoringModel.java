package io.cavity.spark;

import static org.apache.spark.sql.functions.col;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Noticed;
import io.cavity.Place;
import io.cavity.linalg.Backend;
import io.cavity.table.Encoding;
import io.cavity.table.encoding.Feature;
import io.cavity.table.encoding.Role;
import io.cavity.targets.Asked;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.Model;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWriter;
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

/**
 * Scores a DataFrame with a Cavity model, whatever its target.
 *
 * @param <M> the stage itself
 */
public abstract class ScoringModel<M extends ScoringModel<M>> extends Model<M>
    implements StageParams<M>, MLWritable, Noticed {
  /** A stage's constructor. */
  interface Maker<M> {
    M of(String uid, SharedModel shared, List<Notice> notices);
  }

  private static final String FILE = "/model.cavity";

  private final String uid;
  final SharedModel shared;
  private final List<Notice> notices;
  private transient @Nullable SparkContext broadcastIn;
  private transient @Nullable Broadcast<SharedModel> broadcast;

  ScoringModel(String uid, SharedModel shared, List<Notice> notices) {
    this.uid = uid;
    this.shared = shared;
    this.notices = List.copyOf(notices);
  }

  /** The columns that {@code transform} adds. */
  abstract ScoreColumns outputs();

  /** It refuses a file of another target than the stage's. */
  static <M extends ScoringModel<M>> M opened(
      String uid, SparkSession spark, String file, Maker<M> maker) {
    SharedModel shared = SharedModel.read(spark, file);
    M stage = maker.of(uid, shared, shared.model(Backend.AUTO).notices());
    stage.outputs();
    return stage;
  }

  static <M extends ScoringModel<M>> MLReader<M> reader(Class<M> type, Maker<M> maker) {
    return new MLReader<>() {
      @Override
      public M load(String path) {
        DefaultParamsReader.Metadata saved =
            DefaultParamsReader.loadMetadata(path, sparkSession(), type.getName());
        M model = opened(saved.uid(), sparkSession(), path + FILE, maker);
        saved.getAndSetParams(model, Option.empty());
        return model;
      }
    };
  }

  io.cavity.fit.Model model() {
    return shared.model(ParamSettings.backend(this));
  }

  InputException otherKind(String wanted) {
    return new InputException(
        Code.NOT_A_MODEL,
        "The model's target is %s, not %s. CavityModel opens a model of classes, and CavityRegressionModel one of a number.",
        Place.quote(model().encoding().label().kind().toString()),
        wanted);
  }

  /** Writes an ordinary model file, which the command line opens. */
  public void saveFile(SparkSession spark, String file) {
    shared.write(spark, file);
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

  /** Adds the columns that the command line's predict prints. */
  public Dataset<Row> predict(Dataset<?> data, Warnings gathered) {
    return predict(data, Asked.NOTHING, gathered);
  }

  /** The same with intervals, quantiles and the like. */
  public Dataset<Row> predict(Dataset<?> data, Asked asked, Warnings gathered) {
    layout(data.schema());
    return score(data, ScoreColumns.plain(model(), asked), gathered);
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
    Encoding encoding = model().encoding();
    if (model().target().fields().isEmpty()) {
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
  public String uid() {
    return uid;
  }

  @Override
  public MLWriter write() {
    return new MLWriter() {
      @Override
      public void saveImpl(String path) {
        DefaultParamsWriter.saveMetadata(ScoringModel.this, path, sparkSession());
        saveFile(sparkSession(), path + FILE);
      }
    };
  }
}
