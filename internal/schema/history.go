package schema

import "slices"

// Event is a change between a release of a project and its predecessor.
type Event struct {
	Change
	Release string `json:"release"`
	// Previous is the predecessor of Release or, for a removal, the last release that had the field.
	Previous string `json:"previous"`
	// Gap is set when releases between the two were not given, so the change may be older than Release.
	Gap bool `json:"gap,omitzero"`
	// Exactly is the release in between that Kubernetes' lifecycle table names, if any.
	Exactly string `json:"exactly,omitempty"`
	// Branch is set when Release is on a maintenance branch: it is not an ancestor of the newest release.
	Branch bool `json:"branch,omitzero"`
}

// ChangesPresence reports whether the event is an addition or a removal.
func (e Event) ChangesPresence() bool { return e.Type == Added || e.Type == Removed }

// History is a field's events, in the order of the project's releases. A field that was added
// or removed with its parent has that event too.
type History []Event

// Removal returns the event that removed the field, or nil if the newest release has it.
func (h History) Removal() *Event {
	for i := len(h) - 1; i >= 0; i-- {
		if h[i].Branch {
			continue
		}
		if h[i].Type == Removed {
			return &h[i]
		}
		break
	}
	return nil
}

// Addition returns the event that first added the field, or nil if the oldest release had it.
// It returns a backport only if no ancestor of the newest release added the field.
func (h History) Addition() *Event {
	if len(h) == 0 || h[0].Type != Added {
		return nil
	}
	first := slices.IndexFunc(h, func(event Event) bool { return event.Type == Added && !event.Branch })
	return &h[max(first, 0)]
}

// Backports returns the events that added the field on maintenance branches, except for Addition.
func (h History) Backports() (events []Event) {
	addition := h.Addition()
	for i, event := range h {
		if event.Type == Added && event.Branch && &h[i] != addition {
			events = append(events, event)
		}
	}
	return events
}

// Deprecation returns the event that deprecated the field, unless a later one reverted it.
func (h History) Deprecation() *Event {
	for i, event := range slices.Backward(h) {
		if event.Branch {
			continue
		}
		if event.Type == Deprecated {
			return &h[i]
		}
		if event.Subject == SubjectDeprecated {
			break
		}
	}
	return nil
}

// When formats the event's release, claiming no more than the releases show: "removed in v1.3",
// or "last seen in v1.1" if v1.2 was not among them.
func (e Event) When() string {
	switch {
	case e.Exactly != "":
		return string(e.Type) + " in " + e.Exactly
	case e.Release == Unreleased && !e.Gap:
		return string(e.Type) + " in unreleased changes"
	case !e.Gap:
		return string(e.Type) + " in " + e.Release
	case e.Type == Added:
		return "first seen in " + e.Release
	case e.Type == Removed:
		return "last seen in " + e.Previous + ", removed by " + e.Release
	}
	return string(e.Type) + " by " + e.Release
}

// RetainsChild reports whether the newest release that has the field also has this child of it.
func (f *Field) RetainsChild(child *Field) bool {
	childRemoval, parentRemoval := child.History.Removal(), f.History.Removal()
	return childRemoval == nil || parentRemoval != nil && parentRemoval.Release == childRemoval.Release
}
