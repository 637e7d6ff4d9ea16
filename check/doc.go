// Package check finds components' settings in files, and judges them. It is what config-lint does, for any Go program.
//
//	Workspace ─files→ Finders ─Setups→ the loader's pipeline ─Results→ Rules ─diagnostics→ Report
//
// A [Suite] says what is known: the kinds of config, the [Finder] of each host, and the [Rule]s that go beyond a
// component's own validation. For Kubernetes' own components, start from kinds.Suite. A [Workspace] applies a
// suite to files, with an editor's unsaved texts laid over them and with the project's .config-lint.yaml.
//
// # Terms
//
//   - A host is a format that carries a component's settings, as a ConfigMap or a systemd unit does.
//   - A [Layer] is one document of a config: its main file, or a drop-in that overrides some of that.
//   - A [Setup] is all that a finder has learnt of one component's start: its layers, its flags and its release.
//   - A [Stack] names the files and the flags that one component reads together.
//   - A [Result] is a setup that has been loaded, with its typed config.
//
// # Which call to make
//
//   - [Workspace.Check] checks many files quickly. It gives diagnostics, and keeps no results.
//   - [Workspace.CheckFile] and [Workspace.CheckWithResults] keep the results, of one file and of a folder.
//   - [Workspace.CheckStack] checks one config whose layers you name, and [Workspace.CheckRoot] a node's file system.
//   - [Workspace.Fix] proposes changes that mend a report's faults.
//   - [Workspace.Review] and [Workspace.FixOne] serve an editor.
//
// To write a finder, read [Document] and [Value]. To write a rule, read [Pass].
package check
