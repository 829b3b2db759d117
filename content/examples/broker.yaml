apiVersion: courier.example.com/v1
kind: Broker
metadata:
  name: orders
spec:
  version: 4.2.1
  replicas: 3
  storage:
    size: 20Gi
  # Devices connect from outside the cluster.
  listeners:
  - name: apps
    port: 5671
  - name: devices
    port: 8883
    protocol: MQTT
  tls:
    issuerRef:
      name: internal-ca
