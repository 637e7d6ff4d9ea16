"": >-
  Which requests the API server records, and in how much detail. It needs --audit-policy-file to name it, and a log or a
  webhook to write to.
rules: >-
  What to record about which requests. The first rule that matches decides, and a request that matches none isn't recorded, so
  put exceptions first and a catch-all last.
rules.level: >-
  How much is recorded: nothing, who did what, that and the request's body, or the response's body too. Bodies hold Secrets
  and tokens in the clear, so keep such resources at Metadata.
rules.users: >-
  Limits the rule to these exact user names, such as system:kube-proxy; a star is no wildcard here. Empty matches everyone.
rules.userGroups: >-
  Limits the rule to members of any of these groups, such as system:nodes. Empty matches everyone, and if users is set too, a
  caller must match both.
rules.verbs: >-
  Limits the rule to these verbs, in lower case, such as get, list, watch or deletecollection; a star is no wildcard here.
  Empty matches all.
rules.namespaces: >-
  Limits the rule to resources in these exact namespaces, where "" stands for requests that have none, such as a list across
  all of them. Empty matches all.
rules.resources: >-
  Limits the rule to these resources, by API group. Empty matches all, and it can't be used along with nonResourceURLs.
rules.resources.group: >-
  The API group, without a version, such as apps. Empty means only the core group, of pods and secrets; from 1.36, "*" means
  every group.
rules.resources.resources: >-
  Plural names in lower case, where pods doesn't cover pods/exec, and pods/* covers both; */status is that subresource of
  anything. Empty matches the whole group.
rules.resources.resourceNames: >-
  Limits the rule to objects with these exact names, and needs resources beside it. Requests that name no object, such as most
  lists, then don't match.
rules.nonResourceURLs: >-
  Limits the rule to paths that are no resource, such as /version, where a final star matches any ending. It can't be used
  along with resources or namespaces.
rules.omitStages: >-
  Stages at which this rule writes no event. They add to the policy's own omitStages, and can't bring one of those back.
rules.omitManagedFields: >-
  Decides for this rule alone whether metadata.managedFields is cut from recorded bodies. Left out, the policy's setting
  holds.
omitStages: >-
  Stages of a request at which no rule writes an event. Leaving out RequestReceived about halves the log, since the event at
  the end says the same and more.
omitManagedFields: Cuts the bulky metadata.managedFields from recorded bodies, unless a rule says otherwise.

# An object's usual metadata, which a policy may have although nothing reads it
metadata: Accepted so that the file looks like any other object. Nothing in it changes what is recorded.
metadata.name: A name for the people who read the file. Auditing ignores it.
metadata.labels: Labels for your own tools. Auditing ignores them.
metadata.annotations: Notes for people or for your own tools. Auditing ignores them.
metadata.namespace: Ignored, and doesn't limit the policy to a namespace. A rule's namespaces does that.
metadata.generateName: &unused >-
  Has a meaning only on objects that a cluster stores. A policy is read from a file, so it is ignored.
metadata.selfLink: *unused
metadata.uid: *unused
metadata.resourceVersion: *unused
metadata.generation: *unused
metadata.creationTimestamp: *unused
metadata.deletionTimestamp: *unused
metadata.deletionGracePeriodSeconds: *unused
metadata.finalizers: *unused
metadata.ownerReferences: *unused
metadata.ownerReferences.apiVersion: *unused
metadata.ownerReferences.kind: *unused
metadata.ownerReferences.name: *unused
metadata.ownerReferences.uid: *unused
metadata.ownerReferences.controller: *unused
metadata.ownerReferences.blockOwnerDeletion: *unused
metadata.managedFields: *unused
metadata.managedFields.manager: *unused
metadata.managedFields.operation: *unused
metadata.managedFields.apiVersion: *unused
metadata.managedFields.time: *unused
metadata.managedFields.fieldsType: *unused
metadata.managedFields.fieldsV1: *unused
metadata.managedFields.subresource: *unused
