"": >-
  The settings of the admission plugin ResourceQuota, with which some things can be kept from namespaces that have no quota
  for them.
limitedResources: >-
  Things that a namespace may use only if one of its ResourceQuotas covers them. Anything else is unlimited where there is no
  quota.
limitedResources.apiGroup: >-
  The API group of the resource, without a version. Empty means the core group, which has pods and persistentvolumeclaims.
limitedResources.resource: >-
  The objects whose requests are looked at, by their plural name in lower case, such as pods. By itself it limits nothing;
  that takes matchContains or matchScopes.
limitedResources.matchContains: >-
  Pieces of the names that quotas use, such as requests.nvidia.com/gpu. An object that consumes anything whose name holds one
  of them is refused where no quota covers that.
limitedResources.matchScopes: >-
  Sorts of object that are refused where no quota has the same scope. It is the usual way to keep a high priority class for
  chosen namespaces.
limitedResources.matchScopes.scopeName: >-
  The trait that is tested, as in a ResourceQuota's scopeSelector, such as PriorityClass or CrossNamespacePodAffinity. A
  misspelt one matches nothing, and so limits nothing.
limitedResources.matchScopes.operator: >-
  How a class's name is tested: against values with In or NotIn, or for its presence with Exists or DoesNotExist. Scopes that
  aren't about a class take Exists.
limitedResources.matchScopes.values: The names of the classes, for In and NotIn. The other operators take none.
