package lint

import "github.com/componentconfig/componentconfig/diag"

var codes = []struct {
	code            diag.Code
	summary, detail string
}{
	{diag.Syntax, "The file is not valid YAML or JSON.", "Nothing else in it can be checked until it parses. Tabs, curly quotes and templates that were never rendered are common causes."},
	{diag.MissingHeader, "The document has no apiVersion or no kind.", "A component needs both to know how to read it. To check a fragment, name its kind with --kind."},
	{diag.UnknownKind, "The group has no such kind.", "Kinds are case-sensitive."},
	{diag.UnknownVersion, "The kind isn't served in this apiVersion.", "The version may be misspelt, removed, or newer than the release. migrate rescues some removed versions."},
	{diag.UnknownField, "The key is no field in this place.", "A lenient version ignores it, so the setting has no effect. A strict version refuses the file."},
	{diag.DuplicateField, "A key, or the key of a list's item, is written twice.", "A lenient version takes the last of two keys. A strict version refuses the file."},
	{diag.WrongType, "The value is not of the field's type.", "Values are never coerced: 2 is not text, \"true\" is not a boolean, and unquoted yes, no, on and off are booleans."},
	{diag.InvalidValue, "The component refuses this value.", "It stops while loading its config, or later in its start-up."},
	{diag.FeatureGate, "A feature gate is unknown, removed, locked, or needed by another setting.", "Gates differ by release: name yours with --kubernetes-version."},
	{diag.Deprecated, "The field, flag or name still works, and is on its way out.", "The message says what replaces it."},
	{diag.IgnoredValue, "The value is read, and has no effect.", "A zero may count as not set, or another setting may make this one moot."},
	{diag.DroppedDefault, "Setting part of a field has turned off the defaults for the rest.", "Write the rest out if you want to keep it."},
	{diag.IgnoredFile, "A file in the drop-in folder isn't read.", "Its name lacks an extension that the component looks for."},
	{diag.IgnoredDocument, "A further document in the file isn't read.", "A component reads the first document only, and a container those of its parts."},
	{diag.Conflict, "Settings contradict each other, or another owner has the field.", "In apply, leave the field out, give it the same value, or take it over with --force-conflicts."},
	{diag.TooLarge, "The file is past a limit on size, nesting or aliases.", "Raise it with --max-file-bytes, --max-depth or --max-alias-bytes."},
	{diag.Unreadable, "A path could not be read.", "Other files are still checked, and the exit code is 2."},
	{diag.SuspectValue, "The value is accepted, and is probably not what was meant.", "It may hold curly quotes, an invisible character, or a template that was never rendered."},
	{diag.NeedsMigration, "A value has no place, or another form, in the version that it has to go to.", "Bring the files to one version with migrate, or remove the value."},
	{diag.PinnedDefault, "migrate wrote out a default that differs between the versions.", "That keeps the effect the same. Remove the line to take the new default."},
	{diag.InstanceField, "A shared file sets a field that belongs to one instance.", "Move it to the instance file."},
	{diag.Overridden, "A flag replaces another value in a file.", "The flag wins. Remove one of the two."},
	{diag.UnknownFlag, "The component has no such flag.", "It may be misspelt, or removed in this release."},
}

func codeNames() []string {
	names := make([]string, len(codes))
	for i, c := range codes {
		names[i] = string(c.code)
	}
	return names
}
