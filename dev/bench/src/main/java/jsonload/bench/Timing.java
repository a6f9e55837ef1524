package jsonload.bench;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** One side of one workload, in a JVM of its own. The heap is touched at the start, because the first use of its pages would otherwise slow some of the timed rounds by a third. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.Throughput)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms2g", "-Xmx2g", "-XX:+AlwaysPreTouch", "-XX:+UseG1GC", "-Duser.timezone=UTC"})
public class Timing {
    @Param("lines")
    public String workload = "";

    @Param("false")
    public boolean stock;

    @Param("false")
    public boolean processor;

    private Callable<Long> pass = () -> 0L;

    private @Nullable Destination destination;

    @Setup(org.openjdk.jmh.annotations.Level.Invocation)
    public void resetTable() throws SQLException {
        if (destination != null) {
            destination.reset(stock);
        }
    }

    @Setup
    public void prepare() throws Exception {
        Workload chosen = requireNonNull(Workload.ALL.get(workload));
        boolean isStock = stock && chosen.plain == null;
        chosen = stock && chosen.plain != null ? chosen.plain : chosen;
        destination = chosen.database == null ? null : new Destination(chosen, chosen.database);
        pass = processor ? Sides.processor(chosen, isStock, destination) : Sides.reader(chosen, isStock);
    }

    @Benchmark
    public long onePass() throws Exception {
        return pass.call();
    }
}
