maxPods: 10
