apiVersion: courier.example.com/v1
kind: Queue
metadata:
  name: invoices
spec:
  brokerName: orders
  retention:
    maxAge: 3d
  deadLetter:
    queueName: failed-invoices
