package schema

import (
	"cmp"
	"slices"
	"strings"
)

// Move maps a field's old path to its new one, in another API version or in a later release.
// It also covers the field's descendants, except those that have a Move of their own.
type Move struct {
	FromKind ID `json:"fromKind"`
	// From is empty for a new field inside a moved subtree.
	From   []string `json:"from,omitempty"`
	ToKind ID       `json:"toKind"`
	// To is empty if the field has no counterpart in ToKind.
	To []string `json:"to,omitempty"`
	// Release is the release that moved the field. It is empty for a move between API versions.
	Release string `json:"release,omitempty"`
	// Reverted is set if a later release has a field at From again.
	Reverted bool `json:"reverted,omitzero"`
	// Inferred is set unless the configuration states the move.
	Inferred bool `json:"inferred,omitzero"`
	// Inherited is set in the result of a lookup if the Move is that of an ancestor.
	Inherited bool `json:"inherited,omitzero"`
	// OldType and NewType are set if they differ.
	OldType string `json:"oldType,omitempty"`
	NewType string `json:"newType,omitempty"`
	// Conversion says how else the value changes, such as "now in seconds".
	Conversion string `json:"conversion,omitempty"`
	// Note is the maintainer's plain text.
	Note string `json:"note,omitempty"`
}

// Moves lists the moves out of and into a kind: those between releases, oldest first, then those
// between API versions, highest old version first. A field of an old version that no Move covers
// has the same path in its migration target. themes/default/js/moves.js has the same lookups.
type Moves []Move

// FindDestination returns where the field at path, in kind, went: in a later release if one moved it,
// otherwise in the kind's migration target. It returns false if the path is unchanged,
// or if a release merely removed it, which the field's History records.
func (moves Moves) FindDestination(kind ID, path []string) (Move, bool) {
	var result Move
	var found bool
	for group := range moves.groups {
		switch {
		case group[0].FromKind != kind:
		case !found:
			result, found = group.matchFrom(path)
			found = found && !result.Reverted
		case group[0].Release != "" && result.ToKind == kind:
			if next, movedAgain := group.matchFrom(result.To); movedAgain {
				result = chainMoves(result, next)
			}
		}
	}
	if !found {
		return Move{}, false
	}
	return result, true
}

// FindFormerPath returns what became of a path that kind lacks and an older version of it had.
func (moves Moves) FindFormerPath(kind ID, path []string) (Move, bool) {
	for group := range moves.groups {
		if group[0].FromKind == kind {
			continue
		}
		if move, found := group.matchFrom(path); found {
			return move, true
		}
	}
	return Move{}, false
}

// FindOrigins returns the paths that the field at path, in kind, had in earlier releases and older versions.
func (moves Moves) FindOrigins(kind ID, path []string) (origins []Move) {
	for group := range moves.groups {
		var matches []Move
		for i := range group {
			switch move := &group[i]; {
			case !hasPathPrefix(path, move.To) || move.ToKind != kind:
			case len(matches) == 0 || len(move.To) > len(matches[0].To):
				matches = []Move{*move}
			case len(move.To) == len(matches[0].To):
				matches = append(matches, *move)
			}
		}
		for _, move := range matches {
			if len(move.From) > 0 {
				origins = append(origins, move.descend(path[len(move.To):]))
			}
		}
	}
	return origins
}

// ListWithin returns the moves of one release, or of none, that take a field at or below path in kind to a new path.
func (moves Moves) ListWithin(kind ID, release string, path []string) (within Moves) {
	for _, move := range moves {
		if move.FromKind == kind && move.Release == release && len(move.From) > 0 && (len(move.To) > 0 || move.Note != "") &&
			(len(path) == 0 || hasPathPrefix(move.From, path)) {
			within = append(within, move)
		}
	}
	return within
}

// groups yields the runs of moves that share an old kind and a release.
func (moves Moves) groups(yield func(Moves) bool) {
	start := 0
	for i := range moves {
		if i+1 == len(moves) || moves[i+1].Release != moves[i].Release || moves[i+1].FromKind != moves[i].FromKind {
			if !yield(moves[start : i+1]) {
				return
			}
			start = i + 1
		}
	}
}

// matchFrom returns the move whose From is the longest prefix of path, extended to path.
func (moves Moves) matchFrom(path []string) (Move, bool) {
	var best *Move
	for i := range moves {
		if move := &moves[i]; hasPathPrefix(path, move.From) && (best == nil || len(move.From) > len(best.From)) {
			best = move
		}
	}
	if best == nil {
		return Move{}, false
	}
	return best.descend(path[len(best.From):]), true
}

func hasPathPrefix(path, prefix []string) bool {
	return len(prefix) > 0 && len(prefix) <= len(path) && slices.Equal(path[:len(prefix)], prefix)
}

// descend returns the move of the descendant at relativePath.
func (m Move) descend(relativePath []string) Move {
	if len(relativePath) == 0 {
		return m
	}
	m.From = slices.Concat(m.From, relativePath)
	if len(m.To) > 0 {
		m.To = slices.Concat(m.To, relativePath)
	}
	m.Inherited, m.OldType, m.NewType, m.Conversion = true, "", "", ""
	return m
}

// chainMoves returns the net effect of two consecutive moves.
func chainMoves(first, second Move) Move {
	second.From, second.Inferred, second.Inherited = first.From, first.Inferred || second.Inferred, first.Inherited
	second.OldType, second.NewType = cmp.Or(first.OldType, second.OldType), cmp.Or(second.NewType, first.NewType)
	second.Conversion, second.Note = cmp.Or(second.Conversion, first.Conversion), cmp.Or(second.Note, first.Note)
	second.Reverted = false
	return second
}

// MoveText is a lower-case clause about a move. Path, which may be empty, is the part to display as a link or as code.
type MoveText struct{ Prefix, Path, Suffix string }

func (t MoveText) String() string { return t.Prefix + t.Path + t.Suffix }

// Describe words the result of FindDestination or FindFormerPath for a reader of kind,
// such as "was in v1beta1; moved to spec.classRef.name in v1beta2 (inferred)". Path is To in ToKind.
func (m Move) Describe(kind ID) MoveText {
	var prefix string
	if m.FromKind != kind {
		prefix = "was in " + FormatRelativeID(m.FromKind, kind) + "; "
	}
	target := FormatRelativeID(m.ToKind, m.FromKind)
	if m.Release != "" && m.ToKind == m.FromKind {
		target = formatRelease(m.Release)
	}
	if len(m.To) == 0 {
		return MoveText{Prefix: prefix + "has no counterpart in " + target + m.FormatDetails()}
	}
	return MoveText{prefix + "moved to ", strings.Join(m.To, "."), " in " + target + m.FormatDetails()}
}

// DescribeOrigin words a result of FindOrigins, such as "was spec.class in v1beta1 (inferred)". Path is From in FromKind.
func (m Move) DescribeOrigin() MoveText {
	origin := " in " + FormatRelativeID(m.FromKind, m.ToKind)
	if m.Release != "" && m.ToKind == m.FromKind {
		origin = " before " + formatRelease(m.Release)
	}
	return MoveText{"was ", strings.Join(m.From, "."), origin + m.FormatDetails()}
}

// FormatDetails returns what follows the path in a description of the move, such as " (inferred); now in seconds".
func (m Move) FormatDetails() (details string) {
	if m.Inferred && len(m.To) > 0 {
		details = " (inferred)"
	}
	if m.OldType != m.NewType {
		details += "; type changed from " + m.OldType + " to " + m.NewType
	}
	for _, text := range []string{m.Conversion, m.Note} {
		if text != "" {
			details += "; " + text
		}
	}
	return details
}

// FormatRelativeID omits the parts of id that it shares with base.
func FormatRelativeID(id, base ID) string {
	switch {
	case id.Kind != base.Kind:
		return id.APIVersion() + " " + id.Kind
	case id.Group != base.Group:
		return id.APIVersion()
	}
	return id.Version
}

func formatRelease(release string) string {
	if release == Unreleased {
		return "unreleased changes"
	}
	return release
}

// FindMigrationTarget returns the documented kind that users of kind migrate to: its successor,
// or else the preferred version. It returns nil for the preferred version itself.
func (a *API) FindMigrationTarget(kind *Kind) *Kind {
	if id, found := a.Successor(kind); found && a.Kind(id) != nil {
		return a.Kind(id)
	}
	if preferred := a.Preferred(kind.ID); preferred != nil && preferred.ID != kind.ID {
		return preferred
	}
	return nil
}

// FormatFullReference returns the reference, with group and version, that names exactly this field or kind.
func FormatFullReference(id ID, names []string) string {
	return id.GroupName() + "/" + id.Version + "/" + id.Reference(names...)
}
