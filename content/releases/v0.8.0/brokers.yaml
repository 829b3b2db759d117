apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: brokers.courier.example.com
spec:
  group: courier.example.com
  scope: Namespaced
  names:
    kind: Broker
    plural: brokers
    shortNames: [br]
    categories: [courier]
  versions:
  - name: v1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Version
      type: string
      jsonPath: .spec.version
    - name: Ready
      type: integer
      jsonPath: .status.readyReplicas
    schema:
      openAPIV3Schema:
        description: A Broker is a cluster of nodes that stores messages and delivers them to consumers.
        type: object
        properties:
          spec:
            description: The broker that you want.
            type: object
            properties:
              version:
                description: The broker release to run. Raising it restarts the nodes one at a time.
                type: string
                pattern: ^\d+\.\d+\.\d+$
                example: 4.2.1
              replicas:
                description: How many nodes to run.
                type: integer
                format: int32
                default: 1
                minimum: 1
                maximum: 15
              storage:
                description: The disk that each node keeps its messages on.
                type: object
                properties:
                  size:
                    description: The size of each node's volume. It can grow but not shrink.
                    anyOf:
                    - type: integer
                    - type: string
                    pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                    x-kubernetes-int-or-string: true
                  className:
                    description: The StorageClass of the volumes. The cluster's default is used if this is empty.
                    type: string
                    x-kubernetes-validations:
                    - rule: self == oldSelf
                      message: className cannot be changed
                required: [size]
              resources:
                description: CPU and memory for each node.
                type: object
                properties:
                  requests:
                    description: What each node is guaranteed.
                    type: object
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                      x-kubernetes-int-or-string: true
                  limits:
                    description: What each node may use at most.
                    type: object
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                      x-kubernetes-int-or-string: true
              listeners:
                description: |-
                  The ports that clients connect to.

                  Each listener gets a Service named <broker>-<listener>.
                type: array
                items:
                  type: object
                  properties:
                    name:
                      description: A name for the listener, unique within the broker.
                      type: string
                      maxLength: 15
                      pattern: ^[a-z][a-z0-9-]*$
                    port:
                      description: The port to listen on.
                      type: integer
                      minimum: 1
                      maximum: 65535
                    protocol:
                      description: |-
                        What clients speak on this port:
                        - `AMQP` for applications
                        - `MQTT` for devices
                      type: string
                      default: AMQP
                      enum: [AMQP, MQTT]
                  required: [name, port]
                minItems: 1
                maxItems: 8
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
              settings:
                description: Extra settings, passed to the broker as they are.
                type: object
                x-kubernetes-preserve-unknown-fields: true
              tlsSecretName:
                description: The Secret with the certificate for all listeners.
                type: string
              managementUI:
                description: Serves the web console on port 8080.
                type: boolean
                default: false
            required: [version, storage]
          status:
            description: The broker as the operator last saw it.
            type: object
            properties:
              readyReplicas:
                description: How many nodes accept connections.
                type: integer
                format: int32
              endpoint:
                description: The address that clients in the cluster connect to.
                type: string
              conditions:
                description: What the operator last observed, one entry for each type.
                type: array
                items:
                  type: object
                  properties:
                    type:
                      description: What the condition is about, such as Ready.
                      type: string
                    status:
                      description: Whether the condition holds.
                      type: string
                      enum: ['True', 'False', Unknown]
                    reason:
                      description: Why the status last changed, as one CamelCase word.
                      type: string
                    lastTransitionTime:
                      description: When the status last changed.
                      type: string
                      format: date-time
                  required: [type, status]
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [type]
        required: [spec]
