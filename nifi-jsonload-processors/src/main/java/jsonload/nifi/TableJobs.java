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
import org.jspecify.annotations.Nullable;

/** Loads the jobs of one session, those for one connection together, and settles each of them. */
final class TableJobs {
    /** The tables that some connections lead to. */
    private static final class Place {
        /** Later jobs for these tables must not overtake those that are to be tried again. */
        @Nullable
        RuntimeException fault;
    }

    /** The connections that a pool gives for some attributes. */
    private record Route(WatchedAttributes attributes, Place place) {
        boolean serves(List<TableJob> jobs) {
            for (TableJob job : jobs) {
                if (!attributes.looksLike(job.job.input)) {
                    return false;
                }
            }
            return true;
        }
    }

    private record Group(Route route, List<TableJob> jobs) {}

    private final DBCPService pool;
    private final RunningLoads running;
    private final Retention retention;
    private final List<Route> routes = new ArrayList<>();
    private final Map<String, Place> places = new HashMap<>();
    private boolean hasStored;

    TableJobs(DBCPService pool, RunningLoads running, Retention retention) {
        this.pool = pool;
        this.running = running;
        this.retention = retention;
    }

    void run(List<TableJob> jobs) {
        if (jobs.isEmpty()) {
            return;
        }
        try (RunningLoads.Running loads = running.start()) {
            // Most pools read no attribute, so the first connection mostly serves all the jobs.
            Group all = new Group(new Route(attributesOf(jobs.getFirst()), new Place()), jobs);
            Database first = open(all.route, loads);
            if (all.route.serves(jobs)) {
                load(all, first);
                return;
            }
            loads.release();
            for (Group group : groupsOf(jobs)) {
                load(group, open(group.route, loads));
                loads.release();
            }
        }
    }

    private static WatchedAttributes attributesOf(TableJob job) {
        return new WatchedAttributes(job.job.input.getAttributes());
    }

    /** Null when the route's place has had a fault, or has one now. */
    private @Nullable Database open(Route route, RunningLoads.Running loads) {
        try {
            return route.place.fault != null ? null : loads.open(() -> pool.getConnection(route.attributes));
        } catch (RuntimeException e) {
            route.place.fault = e;
            return null;
        }
    }

    /** A job joins an earlier group unless a job in between may be for the same tables. */
    private List<Group> groupsOf(List<TableJob> jobs) {
        boolean namesSchemas = jobs.stream().anyMatch(job -> job.input.table().schema() != null);
        List<Group> groups = new ArrayList<>();
        Map<Place, Group> latest = new HashMap<>();
        for (TableJob job : jobs) {
            Route route = routeOf(job, namesSchemas);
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
    private Route routeOf(TableJob job, boolean namesSchemas) {
        for (Route route : routes) {
            if (route.attributes.looksLike(job.job.input)) {
                return route;
            }
        }
        WatchedAttributes attributes = attributesOf(job);
        Place place = new Place();
        try (Database database = Connections.open(() -> pool.getConnection(attributes))) {
            place = places.computeIfAbsent(
                    database.address() + (namesSchemas ? "" : " " + database.defaultSchema()), unused -> new Place());
        } catch (RuntimeException e) {
            place.fault = e;
        }
        routes.add(new Route(attributes, place));
        return routes.getLast();
    }

    private void load(Group group, @Nullable Database database) {
        Place place = group.route.place;
        try {
            if (database != null) {
                String address = database.address();
                new TableLoader(database, retention)
                        .load(group.jobs.stream().map(job -> job.input).toList(), (outcome, index) -> {
                            hasStored |= outcome instanceof Outcome.Loaded;
                            group.jobs.get(index).settle(outcome, address);
                        });
            }
        } catch (FlowFileAccessException e) {
            if (!hasStored) {
                throw e;
            }
            // Rolling back the session would load the committed FlowFiles once more.
            place.fault = new DatabaseFailure("NiFi's repository has failed: " + Summary.of(e), true);
        } catch (RuntimeException e) {
            place.fault = e;
        }
        for (TableJob job : group.jobs) {
            if (!job.isSettled()) {
                job.settle(new Outcome.Failed(requireNonNull(place.fault)), "");
            }
        }
    }
}
