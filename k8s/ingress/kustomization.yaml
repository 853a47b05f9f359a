apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
# Apply this after k8s/base. No one way to include that folder suits every kubectl.
resources:
  - ingress.yaml
