package jsonload.nifi;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jsonload.writing.database.Database;
import jsonload.writing.database.DatabaseFailure;
import jsonload.writing.table.Connections;
import jsonload.writing.table.Outcome;
import jsonload.writing.table.Retention;
import jsonload.writing.table.RunningLoads;
import jsonload.writing.table.TableLoader;
import org.apache.nifi.dbcp.DBCPService;
import org.apache.nifi.processor.exception.FlowFileAccessException;

/** Loads the jobs of one session, those for one connection together, and settles each of them. */
final class TableJobs {
    /**
     * The connections that a pool gives for some attributes.
     *
     * @param place tells the tables that they lead to
     */
    private record Route(WatchedAttributes attributes, Object place) {}

    private record Group(Route route, List<TableJob> jobs) {}

    private final DBCPService pool;
    private final RunningLoads running;
    private final Retention retention;

    /** The fault that may pass, for each place that has had one. Later jobs for it must not overtake those that are to be tried again. */
    private final Map<Object, RuntimeException> faults = new HashMap<>();

    private boolean hasStored;

    TableJobs(DBCPService pool, RunningLoads running, Retention retention) {
        this.retention = retention;
        this.pool = pool;
        this.running = running;
    }

    void run(List<TableJob> jobs) {
        for (Group group : jobs.size() == 1
                ? List.of(new Group(new Route(attributesOf(jobs.getFirst()), this), jobs))
                : groupsOf(jobs)) {
            if (!faults.containsKey(group.route.place)) {
                load(group);
            }
            for (TableJob job : group.jobs) {
                if (!job.isSettled()) {
                    job.settle(new Outcome.Failed(requireNonNull(faults.get(group.route.place))), "");
                }
            }
        }
    }

    private static WatchedAttributes attributesOf(TableJob job) {
        return new WatchedAttributes(job.job.input.getAttributes());
    }

    /** A job joins an earlier group unless a job in between may be for the same tables. */
    private List<Group> groupsOf(List<TableJob> jobs) {
        boolean namesSchemas = jobs.stream().anyMatch(job -> job.input.table().schema() != null);
        List<Route> routes = new ArrayList<>();
        List<Group> groups = new ArrayList<>();
        Map<Object, Group> latest = new HashMap<>();
        for (TableJob job : jobs) {
            Route route = routeOf(job, routes, namesSchemas);
            Group group = latest.get(route.place);
            if (group == null || group.route != route) {
                group = new Group(route, new ArrayList<>());
                groups.add(group);
                latest.put(route.place, group);
            }
            group.jobs.add(job);
        }
        return groups;
    }

    /** Asks the pool, unless one of the known routes is the job's. */
    private Route routeOf(TableJob job, List<Route> known, boolean namesSchemas) {
        for (Route route : known) {
            if (route.attributes.looksLike(job.job.input.getAttributes())) {
                return route;
            }
        }
        WatchedAttributes attributes = attributesOf(job);
        Object place;
        try (Database database = Connections.open(() -> pool.getConnection(attributes))) {
            place = database.address() + (namesSchemas ? "" : " " + database.defaultSchema());
        } catch (RuntimeException e) {
            place = e;
            faults.put(place, e);
        }
        known.add(new Route(attributes, place));
        return known.getLast();
    }

    private void load(Group group) {
        try (RunningLoads.Running load = running.start()) {
            Database database = load.open(() -> pool.getConnection(group.route.attributes));
            String address = database.address();
            new TableLoader(database, retention)
                    .load(group.jobs.stream().map(job -> job.input).toList(), (outcome, index) -> {
                        hasStored |= outcome instanceof Outcome.Loaded;
                        group.jobs.get(index).settle(outcome, address);
                    });
        } catch (FlowFileAccessException e) {
            if (!hasStored) {
                throw e;
            }
            // Rolling back the session would load the committed FlowFiles once more.
            faults.put(group.route.place, new DatabaseFailure("NiFi's repository has failed: " + Summary.of(e), true));
        } catch (RuntimeException e) {
            faults.put(group.route.place, e);
        }
    }
}
