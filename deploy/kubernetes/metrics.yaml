apiVersion: apps/v1
kind: Deployment
metadata:
  name: fcq-metrics
spec:
  replicas: 1
  selector:
    matchLabels: { app: fcq-metrics }
  template:
    metadata:
      labels: { app: fcq-metrics }
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9464"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: metrics
          image: fcq
          args: [metrics, --port, "9464", --bind, 0.0.0.0]
          envFrom:
            - secretRef: { name: fcq }
          env:
            - { name: FCQ_REDIS_URL, value: "redis://:$(FCQ_REDIS_PASSWORD)@fcq-redis" }
          ports:
            - { name: metrics, containerPort: 9464 }
          resources:
            requests: { cpu: 50m, memory: 128Mi }
            limits: { memory: 256Mi }
          readinessProbe:
            tcpSocket: { port: metrics }
          livenessProbe:
            httpGet: { path: /metrics, port: metrics }
            periodSeconds: 60
            timeoutSeconds: 40
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
---
apiVersion: v1
kind: Service
metadata:
  name: fcq-metrics
  labels: { app: fcq-metrics }
spec:
  selector: { app: fcq-metrics }
  ports:
    - { name: metrics, port: 9464 }
