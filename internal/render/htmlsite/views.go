package htmlsite

import (
	"html/template"
	"slices"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"example.com/fieldguide/internal/schema"
	"example.com/fieldguide/internal/schema/describe"
)

// This file has the values that templates receive; docs/themes.md lists which template receives which.
// The URL in an Href field is relative to the page.

// Slot is a placeholder for HTML that differs between pages. A template that has slots is
// executed once for many pages, so it can output a slot but cannot inspect its value.
type Slot = template.HTML

// SiteView is the same on every page. Its paths are relative to the site's root.
type SiteView struct {
	Title, Description, Repository string
	Script, Style, Icon, Logo      string
	ThemeScript                    string // applies the reader's color scheme before the first paint
	Guide                          string // the first guide page, if any
}

// LayoutView surrounds every page.
type LayoutView struct {
	Site    SiteView
	Page    string // home, project, group, kind, field, guide, search, go, list or compare
	Root    string // the URL of the site's root
	Kind    string // group/version/Kind, on the pages of a kind and its fields
	Project string // the project's name, on its pages other than field pages
	Feed    string // the project's Atom feed, on its overview and changes pages

	Title, Description, Main Slot
	Canonical                Slot // empty without a base URL
}

// Count is a number that prints with digit grouping.
type Count int

func (c Count) String() string { return message.NewPrinter(language.English).Sprint(int(c)) }

// Badge is a short label. Class selects its color.
type Badge struct{ Label, Class string }

// Link is a hyperlink, or plain text if Href is empty.
type Link struct {
	Text, Href string
	State      string // deprecated, unserved, removed or empty
}

// FieldView is a field's article. Fields whose paths differ only by case share a page.
type FieldView struct {
	Group   Link
	Version string
	Channel string // the release channel of the version, unless it is the default
	Unknown string // what the source does not record

	Path, Banners, Definition, Since, Notes, Manifest, Children, Versions, Examples, History Slot
	// Rules is the CEL rules. If the template does not output it, they are part of Definition.
	Rules Slot
}

// DefinitionView is a field's type, description and constraints.
type DefinitionView struct {
	Type, Family string // Family is the CSS class of the type's color
	Required     bool
	Badges       []Badge
	Description  Slot // empty if there is none
	Types        []TypeView
	Facts        []FactView
}

// TypeView describes a field's named type, or its items.
type TypeView struct {
	Name        string
	Description template.HTML
}

// FactView is a constraint, with its YAML highlighted.
type FactView struct {
	describe.Fact
	Code template.HTML
}

// RuleListView is the CEL rules of a field, or those of one ancestor that name the field.
type RuleListView struct {
	Rules            []RuleView
	Folded           bool
	Level            string // "items" or "values" if the rules apply to those
	Owner, OwnerHref Slot   // the ancestor; empty for the field's own rules
}

// RuleView is a CEL rule, with its expression highlighted.
type RuleView struct {
	describe.Rule
	Code template.HTML
}

// RowView is a field in its parent's table.
type RowView struct {
	Href, Name   Slot
	Type, Family string
	Required     bool
	State        string
	Summary      Slot
	Badges       []Badge
	Migration    Badge // what becomes of the field in the version to move to

	Default           string
	Values            []string // the first allowed values
	OmittedValueCount int
}

// TableView is a table of fields.
type TableView struct {
	Heading string
	Rows    Slot
}

// BannerView is a notice about a kind or a field.
type BannerView struct {
	Type        string // the value of data-banner; empty for a notice that is not a warning
	Headline    string
	Text        string // Phrase returns it with code spans
	Lead        string // the text before the link; empty if there is no link
	Href, Label Slot
	Suffix      Slot // the text after the link
	Migration   Slot // the URL of the version's migration page, or empty
}

// Phrase returns the banner's text with its code spans.
func (b BannerView) Phrase() describe.Phrase { return describe.ParseCodeSpans(b.Text) }

// EventView is one line of a history or of a list of changes.
type EventView struct {
	schema.Event
	Href   string // of the release's changes page
	When   string
	Phrase []schema.Clause
	Diff   []WordRun // for a rewording
}

// OriginView is a path that a field had in an earlier release or an older version.
type OriginView struct {
	Prefix string
	Path   Link
	Suffix string
}

// WordRun is words that were kept, inserted or deleted.
type WordRun struct {
	Text              string
	Inserted, Deleted bool
}

// ExampleView is an example manifest, or the part of it that sets one field.
type ExampleView struct {
	ID, Title, Href string
	Code            template.HTML
}

// Kind is the metadata of one version of a kind.
type Kind struct {
	schema.ID
	schema.Resource
	Format schema.Format
	State  schema.State

	Bare                          bool // the document has no apiVersion and kind
	Schemaless, Unserved, Storage bool
	Deprecation, Planned          *schema.Deprecation
	Kubernetes, Introduced        string // releases: of the server that was read, and the first with the kind
	Replacement                   schema.ID
	Aliases                       []schema.ID
	Channel, Token, Project       string
}

// KindView is a kind's page.
type KindView struct {
	Kind
	Group        Link
	Release      string // the newest that has the kind, if known
	Unknown      string // what the source does not record
	Versions     []VersionView
	VersionCount int // exceeds len(Versions) if only the nearest are listed
	Columns      []ColumnView
	Incomplete   describe.Phrase // why Manifest does not apply as it is

	Banners, Definition, Since, Notes, Children, Manifest, Examples, History template.HTML

	Schema, SchemaURL, Markdown string
}

// VersionView is a row in a kind's table of versions.
type VersionView struct {
	Link
	Current, Preferred, Served, Storage, Deprecated bool
	Compare                                         Link
}

// ColumnView is a printer column; Href is the field that it displays.
type ColumnView struct {
	schema.Column
	Href string
}

// IndexView is the home page or a group's page.
type IndexView struct {
	Site    SiteView
	Heading string

	Guide         []Link        // on the home page
	Projects      []ProjectView // on the home page
	KindCount     Count         // on the home page
	ListsKinds    bool          // the site is small enough for the home page to list Groups
	LargestGroups []GroupSize   // on the home page of a site with one project, unless ListsKinds is set
	Project       Link          // on a group's page

	listGroups func() []GroupView
}

// GroupSize links to a group's page.
type GroupSize struct {
	Link
	KindCount int
}

// Groups returns all groups for the home page, and one for a group's page.
func (v IndexView) Groups() []GroupView { return v.listGroups() }

// ProjectView is the summary of a project.
type ProjectView struct {
	Name, Href, Description string
	Release                 string // the newest
	KindCount               Count
	MainKinds               []Link
	MainGroup               string // the group of the first main kind
	OtherGroupCount         Count
	Deprecations            string

	// These are empty unless the project has several releases. The newest is first.
	Releases       []Link
	RecentReleases []ReleaseView
	Feed, Compare  string
}

// ReleaseView links to a release's changes page.
type ReleaseView struct {
	Link
	Date, Summary string
}

// ProjectPageView is a project's page.
type ProjectPageView struct {
	ProjectView
	Groups     []GroupView
	ListsKinds bool // the project is small enough to list the kinds of Groups
}

// GroupView lists a group's kinds.
type GroupView struct {
	Link
	Kinds []KindRow
}

// CurrentKinds returns the kinds that the newest release has.
func (v GroupView) CurrentKinds() []KindRow {
	return slices.DeleteFunc(slices.Clone(v.Kinds), KindRow.isRemoved)
}

// RemovedKinds returns the kinds that only earlier releases have.
func (v GroupView) RemovedKinds() []KindRow {
	return slices.DeleteFunc(slices.Clone(v.Kinds), func(row KindRow) bool { return !row.isRemoved() })
}

// KindRow links to a kind's preferred version, and to each of its versions.
type KindRow struct {
	Link
	Summary, Channel string
	Versions         []Link
}

func (r KindRow) isRemoved() bool { return r.State == schema.StateRemoved.String() }

// GuideView is a guide page.
type GuideView struct {
	Title          string
	Body           template.HTML
	Previous, Next Link

	listPages func() []GuideLink
}

// Pages returns all guide pages. Listing them on every page makes a site grow quadratically.
func (v GuideView) Pages() []GuideLink { return v.listPages() }

// GuideLink is an entry of the guide's navigation.
type GuideLink struct {
	Link
	Current bool
}

// MissingView is 404.html. It is served at any URL, so it tries each of Scripts until one loads.
type MissingView struct {
	Site    SiteView
	Home    string
	Scripts []string
	// PackVersion is empty unless the site is packed. It changes with the assets that the packs' pages name.
	PackVersion string
}
