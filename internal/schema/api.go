package schema

import (
	"cmp"
	"slices"
	"sort"
)

// API is everything that one site documents.
type API struct {
	Kinds    []*Kind // in the order of CompareIDs
	Projects []Project
}

// Project is a set of kinds that are released together.
type Project struct {
	Name        string    `json:"name"`
	Description string    `json:"description,omitempty"`
	Releases    []Release `json:"releases,omitempty"` // oldest first
}

// Release is one state of a project.
type Release struct {
	Name string `json:"name"`
	Date string `json:"date,omitempty"` // RFC 3339; known for git tags
	// Parent names the release that this one descends from. It is empty if that is the preceding release.
	Parent string `json:"parent,omitempty"`
}

// Predecessor returns the name of the release that the named one is compared with, or "" if there is none.
func (p Project) Predecessor(release string) string {
	index := slices.IndexFunc(p.Releases, func(r Release) bool { return r.Name == release })
	if index <= 0 {
		return ""
	}
	return cmp.Or(p.Releases[index].Parent, p.Releases[index-1].Name)
}

// Lineage returns the named release and its ancestors, newest first. It is empty for an unknown release.
func (p Project) Lineage(release string) (names []string) {
	for index, candidate := range slices.Backward(p.Releases) {
		if candidate.Name != release {
			continue
		}
		names = append(names, release)
		if index > 0 {
			release = cmp.Or(candidate.Parent, p.Releases[index-1].Name)
		}
	}
	return names
}

// DefaultProject holds the sources that are named on the command line.
const DefaultProject = "default"

// Unreleased names the work tree of a project whose releases are git tags.
const Unreleased = "unreleased"

// Kind returns the kind with this ID, or nil.
func (a *API) Kind(id ID) *Kind {
	if i, found := slices.BinarySearchFunc(a.Kinds, id, func(k *Kind, id ID) int { return CompareIDs(k.ID, id) }); found {
		return a.Kinds[i]
	}
	return nil
}

// Project returns the project that a kind belongs to.
func (a *API) Project(kind *Kind) Project {
	return a.Projects[max(0, slices.IndexFunc(a.Projects, func(p Project) bool { return p.Name == kind.Project }))]
}

// Versions returns all versions of a kind, highest first.
func (a *API) Versions(id ID) []*Kind {
	first := sort.Search(len(a.Kinds), func(i int) bool {
		return a.Kinds[i].Group > id.Group || a.Kinds[i].Group == id.Group && a.Kinds[i].Kind >= id.Kind
	})
	end := first
	for end < len(a.Kinds) && a.Kinds[end].Group == id.Group && a.Kinds[end].Kind == id.Kind {
		end++
	}
	return a.Kinds[first:end]
}

// Preferred returns the highest of a kind's versions that is served and not deprecated,
// or else the one in the best state. It returns nil for an unknown kind.
func (a *API) Preferred(id ID) *Kind {
	versions := a.Versions(id)
	if len(versions) == 0 {
		return nil
	}
	return slices.MinFunc(versions, func(a, b *Kind) int { return int(a.State()) - int(b.State()) })
}

// Successor returns what to use instead of a deprecated, unserved or removed kind.
// A successor that only the source names may have no page.
func (a *API) Successor(kind *Kind) (ID, bool) {
	if kind.State() == StateCurrent {
		return ID{}, false
	}
	named := slices.DeleteFunc(slices.Concat([]ID{kind.Replacement}, slices.SortedFunc(slices.Values(kind.Aliases), CompareIDs)),
		func(id ID) bool { return id == ID{} || id == kind.ID })
	isUsable := func(other *Kind) bool { return other != nil && other.State() < min(kind.State(), StateUnserved) }
	if exact := a.Kind(kind.Replacement); exact != nil && exact.State() == StateCurrent {
		return exact.ID, true
	}
	for _, id := range append([]ID{kind.ID}, named...) {
		if preferred := a.Preferred(id); isUsable(preferred) {
			return preferred.ID, true
		}
	}
	for _, id := range named {
		if a.Kind(id) == nil {
			return id, true
		}
	}
	return ID{}, false
}

// ListGroups returns the kinds of each group.
func (a *API) ListGroups() (groups [][]*Kind) {
	for kinds := a.Kinds; len(kinds) > 0; {
		end := slices.IndexFunc(kinds, func(kind *Kind) bool { return kind.Group != kinds[0].Group })
		if end < 0 {
			end = len(kinds)
		}
		groups, kinds = append(groups, kinds[:end]), kinds[end:]
	}
	return groups
}
