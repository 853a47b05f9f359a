apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: leygate
  annotations:
    cert-manager.io/cluster-issuer: letsencrypt
    haproxy.org/ssl-redirect: "true"
    # The default is the port inside the controller's own pod, 8443.
    haproxy.org/ssl-redirect-port: "443"
    # For each client address. One load of the page is some 30 requests.
    haproxy.org/rate-limit-requests: "200"
    haproxy.org/rate-limit-period: 10s
    haproxy.org/rate-limit-status-code: "429"
spec:
  ingressClassName: haproxy
  tls:
    - hosts: [leygate.example]
      secretName: leygate-tls
  rules:
    - host: leygate.example
      http:
        # Listed one by one, so that /metrics stays inside the cluster.
        paths:
          - {path: /, pathType: Exact, backend: {service: {name: leygate, port: {name: http}}}}
          - {path: /players, pathType: Exact, backend: {service: {name: leygate, port: {name: http}}}}
          - {path: /v1, pathType: Prefix, backend: {service: {name: leygate, port: {name: http}}}}
          - {path: /graphql, pathType: Exact, backend: {service: {name: leygate, port: {name: http}}}}
          - {path: /docs, pathType: Exact, backend: {service: {name: leygate, port: {name: http}}}}
          - {path: /openapi.json, pathType: Exact, backend: {service: {name: leygate, port: {name: http}}}}
          - {path: /static, pathType: Prefix, backend: {service: {name: leygate, port: {name: http}}}}
          - {path: /foundry, pathType: Prefix, backend: {service: {name: leygate, port: {name: http}}}}
          - {path: /healthz, pathType: Exact, backend: {service: {name: leygate, port: {name: http}}}}
