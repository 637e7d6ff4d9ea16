apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: registrations.vaccine.example.com
spec:
  group: vaccine.example.com
  scope: Namespaced
  names:
    kind: Registration
    plural: registrations
    singular: registration
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1]
      clientConfig:
        # Add the caBundle that signed the webhook's certificate.
        service:
          namespace: default
          name: registration-webhook
          path: /convert
          port: 9443
  versions:
  - name: v1
    served: true
    storage: false
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              name: {type: string}
              verifiedID: {type: string}
              registrationDate: {type: string}
  - name: v2
    served: true
    storage: false
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              name: {type: string}
              verifiedID: {type: string}
              registrationDate: {type: string}
              vaccine: {type: string}
  - name: v3
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              name: {type: string}
              verifiedID: {type: string}
              registrationDate: {type: string}
              doses:
                type: array
                items:
                  type: object
                  properties:
                    vaccine: {type: string}
                    date: {type: string}
