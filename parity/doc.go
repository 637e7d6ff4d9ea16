// Package parity holds this project against Kubernetes' own code, and against
// its peers. It is a module of its own, so that no user depends on either.
package parity
