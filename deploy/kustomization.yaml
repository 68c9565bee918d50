# kubectl apply -k deploy. docs/fleet.md says what to do first.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: fcq
resources:
  - kubernetes/redis.yaml
  - kubernetes/worker.yaml
  - kubernetes/metrics.yaml
configMapGenerator:
  - name: fcq-redis
    files: [redis.conf]
images:
  - name: fcq
    newName: registry.example.org/fcq # where you pushed the image
    newTag: latest
