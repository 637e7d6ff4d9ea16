"": Which outside tokens the API server accepts, and what it lets in without any. --authentication-config names the file.
anonymous: >-
  What happens to requests that show no credentials. Once it is written, the API server won't start with --anonymous-auth, and
  a change here needs a restart.
anonymous.enabled: >-
  Lets requests with no credentials in, as the user system:anonymous. Turning it off also refuses health probes that send
  none, as kubeadm's do.
anonymous.conditions: >-
  The only paths that can be reached without credentials, whatever RBAC grants. Empty means every path, and a list needs
  enabled to be true.
anonymous.conditions.path: One exact path, such as /livez. It covers nothing below it, and has no wildcards.
jwt: >-
  The OpenID Connect providers, up to 64, whose tokens sign users in. The API server picks up changes without a restart, and
  won't start if it also has --oidc flags.
jwt.issuer: Who signs the tokens, and how the API server gets the keys to check them.
jwt.issuer.url: >-
  The provider's https URL, which must equal the tokens' iss claim to the letter, a final slash included. No two entries may
  share one, nor may it be a service account issuer.
jwt.issuer.discoveryURL: >-
  Where to fetch the provider's discovery document, if it can't be reached below url. Write the whole address, since
  /.well-known/openid-configuration isn't added.
jwt.issuer.certificateAuthority: >-
  The certificates that vouch for the provider's HTTPS server, as PEM text and not as a file's name or base64. Empty trusts
  the system's authorities.
jwt.issuer.audiences: >-
  Whom a token must be made out to, usually the client ID; one of these has to be in its aud claim. More than one needs
  audienceMatchPolicy.
jwt.issuer.audienceMatchPolicy: >-
  MatchAny accepts a token that names at least one of the audiences. It must be written if there are several, and changes
  nothing if there is one.
jwt.issuer.egressSelectorType: >-
  Sends the requests to the provider along the route of this name in the EgressSelectorConfiguration. Empty connects directly.
jwt.claimValidationRules: Further tests of a token's claims, all of which it must pass. Each has either a claim or an expression.
jwt.claimValidationRules.claim: >-
  A claim that the token must have, as a text equal to requiredValue. For lists, numbers or nested claims, write an expression
  instead.
jwt.claimValidationRules.requiredValue: >-
  The exact text that the claim must have. Left out, the claim must be the empty text, and not just any.
jwt.claimValidationRules.expression: >-
  A CEL test of the variable claims that must be true, such as claims.hd == "example.com". Reading a claim that is missing
  refuses the token, so guard optional ones with has().
jwt.claimValidationRules.message: >-
  What the API server logs when the expression is false; the caller sees only that it is unauthorized. It can't be used along
  with claim.
jwt.claimMappings: How a token's claims become the user that RBAC and the audit log see.
jwt.claimMappings.username: >-
  Where the user's name comes from, which must be given, by a claim or by an expression. Choose something that users can't
  change for themselves.
jwt.claimMappings.username.claim: >-
  The claim that holds the name, such as sub, which needs a prefix beside it. With email, a token whose email_verified is
  false is refused.
jwt.claimMappings.username.prefix: >-
  Text to put before the claim's value, so that the provider can't mint names such as system:admin. It must be written along
  with claim, if only as "", and "-" has no special meaning here.
jwt.claimMappings.username.expression: >-
  CEL that makes the name from the variable claims, in place of claim and prefix. If it reads claims.email, some expression
  must read claims.email_verified too.
jwt.claimMappings.groups: >-
  Where the user's groups come from, by a claim or by an expression. Left out, the user is only in system:authenticated.
jwt.claimMappings.groups.claim: >-
  The claim that holds a group's name or a list of them, which needs a prefix beside it. A dot doesn't reach into a nested
  claim; an expression can.
jwt.claimMappings.groups.prefix: >-
  Text to put before each group, which must be written along with claim. With "", whoever can name groups at the provider can
  join system:masters.
jwt.claimMappings.groups.expression: >-
  CEL that makes a group's name or a list of them from the variable claims, in place of claim and prefix. An empty result
  gives no groups.
jwt.claimMappings.uid: >-
  Where the user's lasting ID comes from, by a claim or by an expression. Audit logs and webhooks see it, and RBAC doesn't use
  it.
jwt.claimMappings.uid.claim: The claim whose text is the ID, such as sub. It can't be used along with expression.
jwt.claimMappings.uid.expression: CEL that makes the ID, as a text, from the variable claims. It can't be used along with claim.
jwt.claimMappings.extra: >-
  Further facts to attach to the user, for webhooks, admission policies and the audit log. RBAC doesn't use them.
jwt.claimMappings.extra.key: >-
  The fact's name, in lower case, as a domain and a path, such as example.com/tenant. From 1.32, the domains k8s.io and
  kubernetes.io are refused.
jwt.claimMappings.extra.valueExpression: >-
  CEL that makes a text or a list of texts from the variable claims. An empty result leaves the key out, and a constant needs
  quotes of its own inside YAML's.
jwt.userValidationRules: >-
  Tests of the user that the mappings produce, all of which must pass. Use them to keep out names and groups that begin with
  "system:".
jwt.userValidationRules.expression: >-
  A CEL test of the variable user that must be true, such as !user.username.startsWith("system:"). In YAML, one that starts
  with ! needs quotes.
jwt.userValidationRules.message: >-
  What the API server logs when the expression is false. The caller sees only that it is unauthorized.
