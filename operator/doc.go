// Package operator starts a controller-runtime manager from a config that embeds the sections of package sections.
//
// [Watch] loads the config, sets up logging, and follows the files. [Apply] turns
// the config into the manager's options. [Reloader.AddTo] adds /configz and metrics about reloads:
//
//	live, err := operator.Watch(ctx, configLoader, operator.WatchOptions[*Config]{})
//	options := ctrl.Options{Scheme: scheme}
//	err = operator.Apply(live.Config().Sections(), &options, restConfig)
//	mgr, err := ctrl.NewManager(restConfig, options)
//	err = live.AddTo(mgr, options)
//
// An operator that doesn't reload calls its loader's Load, [SetLogger] and [Apply].
// Importing the package registers nothing. It works with controller-runtime v0.21 and later.
package operator
