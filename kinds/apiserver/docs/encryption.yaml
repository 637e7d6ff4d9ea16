"": >-
  How the API server encrypts what it stores in etcd. --encryption-provider-config names the file, and every API server needs
  the same keys.
resources: >-
  Which resources are encrypted in etcd, and how; all others are stored in the clear. A change reaches only what is written
  afterwards, so rewrite the existing objects.
resources.resources: >-
  Plural names in lower case, with the group after a dot, as in secrets or deployments.apps; *.apps is a whole group, and *.*
  everything. A misspelt name matches nothing, and leaves the real resource in the clear.
resources.providers: >-
  The ways of encrypting, one in each item: the first is used to write, and any of them to read. Removing one makes all
  objects that it wrote unreadable.
resources.providers.identity: >-
  No encryption, written as {}. In first place it stores new data in the clear, and in last place it keeps what was stored
  before encryption readable.
resources.providers.aescbc: >-
  Encrypts with AES in CBC mode, under keys in this file. It doesn't detect tampering, so prefer kms or secretbox.
resources.providers.aescbc.*: keys
resources.providers.aescbc.keys.secret: &aesKey >-
  16, 24 or 32 random bytes, encoded in base64. Whoever has it and a copy of etcd can read the data, and losing it loses the
  data.
resources.providers.aesgcm: >-
  Encrypts with AES in GCM mode, under keys in this file. A key is safe for only about 200,000 writes, so use it only if
  rotation is automatic.
resources.providers.aesgcm.*: keys
resources.providers.aesgcm.keys.secret: *aesKey
resources.providers.secretbox: >-
  Encrypts with XSalsa20 and Poly1305, under keys in this file. It is strong and fast, but not among the algorithms that FIPS
  approves.
resources.providers.secretbox.*: keys
resources.providers.secretbox.keys.secret: >-
  Exactly 32 random bytes, encoded in base64. Whoever has it and a copy of etcd can read the data, and losing it loses the
  data.
resources.providers.kms: >-
  Encrypts under keys that an outside key service guards, through a plugin on the same machine, so that no key is in this
  file. While the plugin is down, the API server reports itself unhealthy.
resources.providers.kms.apiVersion: >-
  The protocol that the plugin speaks. Write v2, since leaving it out means v1, with which the API server starts only under
  the feature gate KMSv1.
resources.providers.kms.name: >-
  A label that is stored with each object, to find its provider again, so renaming it makes them unreadable. Under v2 it must
  be unique, and have no colon.
resources.providers.kms.endpoint: >-
  The plugin's socket, as in unix:///run/kms/plugin.sock; nothing but a Unix socket works. An API server in a pod needs it
  mounted.
resources.providers.kms.timeout: How long each call to the plugin may take before it fails. It must be above zero.
resources.providers.kms.cachesize: >-
  How many decrypted data keys a v1 provider keeps in memory, to spare calls to the plugin; a negative number keeps none. 0 is
  refused, and so is any value under v2.
