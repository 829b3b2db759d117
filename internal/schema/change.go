package schema

import (
	"slices"
)

// ChangeType says what happened to a field or a kind.
type ChangeType string

// The types of change.
const (
	Added      ChangeType = "added"
	Removed    ChangeType = "removed"
	Deprecated ChangeType = "deprecated"
	Changed    ChangeType = "changed"
	Reworded   ChangeType = "reworded"
)

// Severity says what a change does to existing manifests and clients. It is empty for a harmless change.
type Severity string

// The severities.
const (
	Harmless Severity = ""
	Review   Severity = "review"
	Breaking Severity = "breaking"
)

// Subject identifies the property that a change is about: one of the constants, or the result of
// NewKeywordSubject. The values are stored in catalogs and printed by diff --json, so they never change.
type Subject string

// The subjects of changes to a field, besides its keywords.
const (
	SubjectType        Subject = "type"
	SubjectRequired    Subject = "required"
	SubjectDescription Subject = "description"
	SubjectDeprecated  Subject = "deprecated"
	SubjectChannel     Subject = "channel"
	SubjectCELRule     Subject = "CEL rule"
	SubjectCELMessage  Subject = "CEL message"
	// SubjectTyped marks an added field whose value used to be preserved without validation.
	SubjectTyped Subject = "no longer free-form"
)

// The subjects of changes to a kind.
const (
	SubjectScope              Subject = "scope"
	SubjectPlural             Subject = "plural"
	SubjectServed             Subject = "served"
	SubjectStorage            Subject = "storage"
	SubjectSchema             Subject = "schema"
	SubjectShortNames         Subject = "short names"
	SubjectCategories         Subject = "categories"
	SubjectSubresources       Subject = "subresources"
	SubjectSelectableFields   Subject = "selectable fields"
	SubjectPrinterColumns     Subject = "printer columns"
	SubjectSpecReplicasPath   Subject = "specReplicasPath"
	SubjectStatusReplicasPath Subject = "statusReplicasPath"
	SubjectLabelSelectorPath  Subject = "labelSelectorPath"
)

const levelSeparator = " of "

// NewKeywordSubject returns the subject of a keyword, SubjectCELRule or SubjectCELMessage at one level of a field.
func NewKeywordSubject(base Subject, field *Definition, level int) Subject {
	if level == 0 {
		return base
	}
	return base + levelSeparator + Subject(field.LevelName(level))
}

// Change is one difference between two copies of a field or a kind.
type Change struct {
	Type     ChangeType `json:"change"`
	Subject  Subject    `json:"subject,omitempty"`
	Old      string     `json:"old,omitempty"`
	New      string     `json:"new,omitempty"`
	Severity Severity   `json:"severity,omitempty"`
}

// isFlag reports whether the change toggles a boolean property. The keyword "required" holds a list.
func (c Change) isFlag() bool {
	switch c.Subject {
	case SubjectRequired, SubjectServed, SubjectStorage, SubjectDeprecated:
		return c.New == "true" || c.New == "false"
	}
	return false
}

// Phrase describes a change. It omits the texts of a rewording.
func (c Change) Phrase() []Clause {
	subject := string(c.Subject)
	switch {
	case c.Type == Added && subject != "":
		return []Clause{{Words: "added, and " + subject}}
	case c.Type == Reworded:
		return []Clause{{Words: subject + " reworded"}}
	case c.Type != Changed:
		return []Clause{{Words: string(c.Type)}}
	case c.isFlag() && c.New == "true":
		return []Clause{{Words: "now " + subject}}
	case c.isFlag():
		return []Clause{{Words: "no longer " + subject}}
	case c.Old == "":
		return []Clause{{subject + " added: ", c.New}}
	case c.New == "":
		return []Clause{{subject + " dropped: ", c.Old}}
	}
	return []Clause{{subject + " changed from ", c.Old}, {" to ", c.New}}
}

// Clause is part of a phrase: words, followed by a value to display as code unless Value is empty.
type Clause struct{ Words, Value string }

// SharesEvent reports whether the history has an event of the same type in the same release,
// as a parent's does when its child was added or removed with it.
func (h History) SharesEvent(event Event) bool {
	return slices.ContainsFunc(h, func(own Event) bool { return own.Type == event.Type && own.Release == event.Release })
}
