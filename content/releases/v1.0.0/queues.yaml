apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: queues.courier.example.com
spec:
  group: courier.example.com
  scope: Namespaced
  names:
    kind: Queue
    plural: queues
    shortNames: [qu]
    categories: [courier]
  versions:
  - name: v1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Broker
      type: string
      jsonPath: .spec.brokerName
    - name: Messages
      type: integer
      jsonPath: .status.messages
    schema:
      openAPIV3Schema:
        description: A Queue holds messages in order until a consumer takes them.
        type: object
        properties:
          spec:
            description: The queue that you want.
            type: object
            properties:
              brokerName:
                description: The Broker that holds the queue.
                type: string
                x-kubernetes-validations:
                - rule: self == oldSelf
                  message: a queue cannot move to another broker
              durable:
                description: Keeps messages on disk, so that they survive a restart.
                type: boolean
                default: true
              deadLetter:
                description: Where messages go that no consumer could handle.
                type: object
                properties:
                  queueName:
                    description: The Queue that receives them.
                    type: string
                  afterAttempts:
                    description: How often delivery is tried first.
                    type: integer
                    default: 5
                    minimum: 1
                required: [queueName]
              retention:
                description: When messages that nobody consumed are dropped.
                type: object
                properties:
                  maxAge:
                    description: How long a message is kept, such as 12h or 7d.
                    type: string
                    pattern: ^([0-9]+(ms|s|m|h|d))+$
                    default: 7d
                  maxSize:
                    description: How much the queue may hold before the oldest messages are dropped.
                    anyOf:
                    - type: integer
                    - type: string
                    pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                    x-kubernetes-int-or-string: true
            required: [brokerName]
          status:
            description: The queue as the operator last saw it.
            type: object
            properties:
              messages:
                description: How many messages are waiting.
                type: integer
                format: int64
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
  - name: v1beta1
    served: true
    storage: false
    deprecated: true
    deprecationWarning: courier.example.com/v1beta1 Queue is deprecated; move ttlSeconds to retention.maxAge
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Broker
      type: string
      jsonPath: .spec.brokerName
    - name: Messages
      type: integer
      jsonPath: .status.messages
    schema:
      openAPIV3Schema:
        description: A Queue holds messages in order until a consumer takes them.
        type: object
        properties:
          spec:
            description: The queue that you want.
            type: object
            properties:
              brokerName:
                description: The Broker that holds the queue.
                type: string
                x-kubernetes-validations:
                - rule: self == oldSelf
                  message: a queue cannot move to another broker
              durable:
                description: Keeps messages on disk, so that they survive a restart.
                type: boolean
                default: true
              deadLetter:
                description: Where messages go that no consumer could handle.
                type: object
                properties:
                  queueName:
                    description: The Queue that receives them.
                    type: string
                  afterAttempts:
                    description: How often delivery is tried first.
                    type: integer
                    default: 5
                    minimum: 1
                required: [queueName]
              ttlSeconds:
                description: How many seconds a message is kept.
                type: integer
                minimum: 0
            required: [brokerName]
          status:
            description: The queue as the operator last saw it.
            type: object
            properties:
              messages:
                description: How many messages are waiting.
                type: integer
                format: int64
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
