from gridgeom.paths._functions import (
    distance_field as distance_field,
    flow_field as flow_field,
    reachable as reachable,
    shortest_path as shortest_path,
)
from gridgeom.paths._navigator import Navigator as Navigator
from gridgeom.paths._results import FlowField as FlowField, Path as Path, Reachable as Reachable
from gridgeom.paths._smooth import smooth as smooth
from gridgeom.paths._states import (
    StatePath as StatePath,
    explore_states as explore_states,
    search_states as search_states,
)
