package main

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/componentconfig/componentconfig/examples/operator/config"
)

const (
	greetingKey = "greeting"
	// checkEvery is how long a new greeting may take to reach a ConfigMap without FastSync.
	checkEvery = 30 * time.Second
)

// wantsGreeting selects the only objects that the operator sees.
var wantsGreeting = labels.SelectorFromSet(labels.Set{"operator.example.com/greet": "true"})

// greeter keeps the config's greeting in ConfigMaps.
type greeter struct {
	client client.Client
	live   *liveConfig
}

func addGreeter(mgr ctrl.Manager, live *liveConfig) error {
	g := &greeter{client: mgr.GetClient(), live: live}
	controller := ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{})
	if live.Current().Gates.On(config.FastSync) {
		controller = controller.WatchesRawSource(live.Source(g.everyConfigMap))
	}
	return controller.Complete(g)
}

func (g *greeter) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	var configMap corev1.ConfigMap
	if err := g.client.Get(ctx, request.NamespacedName, &configMap); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	greeting := g.live.Config().Greeting
	if configMap.Data[greetingKey] != greeting {
		if err := g.write(ctx, &configMap, greeting); err != nil {
			return ctrl.Result{}, client.IgnoreNotFound(err)
		}
	}
	return ctrl.Result{RequeueAfter: checkEvery}, nil
}

func (g *greeter) write(ctx context.Context, configMap *corev1.ConfigMap, greeting string) error {
	ctrl.LoggerFrom(ctx).V(1).Info("Writing the greeting", "greeting", greeting)
	changes := client.MergeFrom(configMap.DeepCopy())
	if configMap.Data == nil {
		configMap.Data = map[string]string{}
	}
	configMap.Data[greetingKey] = greeting
	return g.client.Patch(ctx, configMap, changes)
}

func (g *greeter) everyConfigMap(ctx context.Context) []ctrl.Request {
	var list corev1.ConfigMapList
	if err := g.client.List(ctx, &list); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Leaving the new greeting to each ConfigMap's next check")
		return nil
	}
	var requests []ctrl.Request
	for _, configMap := range list.Items {
		requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(&configMap)})
	}
	return requests
}
