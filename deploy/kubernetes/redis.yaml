apiVersion: v1
kind: Service
metadata:
  name: fcq-redis
spec:
  selector: { app: fcq-redis }
  ports:
    - { name: redis, port: 6379 }
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: fcq-redis
spec:
  serviceName: fcq-redis
  replicas: 1
  selector:
    matchLabels: { app: fcq-redis }
  template:
    metadata:
      labels: { app: fcq-redis }
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: redis
          image: redis:7.2-bookworm
          # The password goes in by standard input, so that no process list shows it.
          command:
            - sh
            - -c
            - |
              exec redis-server /etc/fcq/redis.conf - <<END
              requirepass "$REDISCLI_AUTH"
              END
          workingDir: /data
          env:
            - name: REDISCLI_AUTH
              valueFrom:
                secretKeyRef: { name: fcq, key: FCQ_REDIS_PASSWORD }
          ports:
            - { name: redis, containerPort: 6379 }
          readinessProbe: # a read: PING fails on a full disk, when jobs can still be exported
            exec:
              command: [sh, -c, "redis-cli exists fcq:jobs | grep -qx '[01]'"]
            timeoutSeconds: 5
          livenessProbe: # not a read, which fails while a large file loads
            tcpSocket: { port: redis }
            failureThreshold: 6
          resources:
            requests: { cpu: 500m, memory: 4Gi }
            limits: { memory: 4Gi }
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: config, mountPath: /etc/fcq, readOnly: true }
      volumes:
        - name: config
          configMap: { name: fcq-redis }
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 10Gi }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: fcq-redis
spec:
  podSelector:
    matchLabels: { app: fcq-redis }
  ingress:
    - from:
        - podSelector: {} # this namespace only
      ports:
        - port: 6379
