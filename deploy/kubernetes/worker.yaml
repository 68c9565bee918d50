apiVersion: apps/v1
kind: Deployment
metadata:
  name: fcq-worker
spec:
  selector:
    matchLabels: { app: fcq-worker }
  template:
    metadata:
      labels: { app: fcq-worker }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      terminationGracePeriodSeconds: 30
      containers:
        - name: worker
          image: fcq
          args: [worker, --heartbeat-file, /tmp/heartbeat]
          envFrom:
            - secretRef: { name: fcq }
          env:
            - { name: FCQ_REDIS_URL, value: "redis://:$(FCQ_REDIS_PASSWORD)@fcq-redis" }
          resources: # the worker sizes its pool from the limits: two searches of 1GiB
            requests: { cpu: "2", memory: 2560Mi }
            limits: { cpu: "2", memory: 2560Mi }
          readinessProbe:
            exec:
              command: [fcq, health, --worker]
            initialDelaySeconds: 5
            periodSeconds: 60
            timeoutSeconds: 15
          livenessProbe: # of the worker alone: a restart would not mend a full or absent Redis
            exec:
              command: [sh, -c, find /tmp/heartbeat -mmin -2 | grep -q .]
            periodSeconds: 60
            timeoutSeconds: 15
            failureThreshold: 3
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: tmp, emptyDir: {} }
---
# Needs an adapter that offers fcq_backlog_seconds as an external metric; docs/fleet.md has the rule.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: fcq-worker
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: fcq-worker }
  minReplicas: 1
  maxReplicas: 20
  metrics:
    - type: External
      external:
        metric: { name: fcq_backlog_seconds }
        target: { type: AverageValue, averageValue: "600" } # a pod for each five minutes of two cores
  behavior:
    scaleDown:
      stabilizationWindowSeconds: 600 # a search that is handed back starts again
