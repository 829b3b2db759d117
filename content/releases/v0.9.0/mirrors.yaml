apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: mirrors.courier.example.com
spec:
  group: courier.example.com
  scope: Namespaced
  names:
    kind: Mirror
    plural: mirrors
    shortNames: [mir]
    categories: [courier]
  versions:
  - name: v1alpha1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        description: A Mirror copies the messages of a queue to another broker.
        type: object
        properties:
          spec:
            description: What to copy, and where to.
            type: object
            properties:
              queueName:
                description: The Queue to copy.
                type: string
              targetURL:
                description: The address of the other broker.
                type: string
                format: uri
            required: [queueName, targetURL]
